// Glossy balls on a chequered floor, under a wide lamp and through a wide lens: one ray is mostly noise.
#pragma once

#include "lesson_art.h"

#define RAYS_BALLS 4
// x, z, radius and hue.
constant float4 rays_balls[RAYS_BALLS] = {
    {0.1f, 0, 0.8f, 0.03f}, {-1.55f, 0.9f, 0.65f, 0.42f}, {1.35f, -0.9f, 0.42f, 0.8f}, {2.5f, 3.4f, 0.9f, 0.27f}};

static inline float rays_dot(float3 a, float3 b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline float3 rays_unit(float3 v) {
  return v * (1 / sqrt(rays_dot(v, v)));
}

// The first ball that the ray meets within *reach, which then becomes its distance; or -1.
static inline int rays_hit(float3 from, float3 towards, float* reach) {
  int hit = -1;
  for (int i = 0; i < RAYS_BALLS; ++i) {
    const float3 gap = rays_balls[i].xzy - from;
    const float along = rays_dot(gap, towards);
    const float inside = rays_balls[i].z * rays_balls[i].z - rays_dot(gap, gap) + along * along;
    if (along > 0 && inside > 0 && along - sqrt(inside) < *reach) *reach = along - sqrt(inside), hit = i;
  }
  return hit;
}

float4 trace_ray(int x, int y, int2 resolution, int ray, uint seed) {
  // Eight random bytes. A pixel's rays step through them by odd fractions, so that they spread out evenly.
  const uint a = hash(x + hash(y + hash(seed))), b = hash(a);
  const uint4 low = (uint4)(a, a >> 8, a >> 16, a >> 24) + ray * (uint4)(193, 145, 159, 105);
  const uint4 high = (uint4)(b, b >> 8, b >> 16, b >> 24) + ray * (uint4)(209, 171, 141, 75);
  const float4 lens = convert_float4(low & 255) / 255 - 0.5f, lamp = convert_float4(high & 255) / 255 - 0.5f;

  const float2 p = art_place(x, y, resolution) + 2 * lens.xy / resolution.y;
  float3 from = (float3)(0.16f * lens.z, 1.5f + 0.16f * lens.w, -5);
  float3 towards = rays_unit((float3)(1.5f * p.x, 0.7f + 1.5f * p.y, -0.5f) - from);
  const float3 to_lamp = rays_unit((float3)(-0.9f, 0.9f, -0.35f) + 0.6f * lamp.xyz);

  float3 color = 0;
  float weight = 1;
  for (int bounce = 0; bounce < 2; ++bounce) {
    float reach = towards.y < -0.01f ? -from.y / towards.y : 200, far = 200;
    const int ball = rays_hit(from, towards, &reach);
    const float3 sky = art_blend(art_rgb(0xFFD9B0), art_rgb(0x4A78C8), 0.1f + 2.5f * towards.y);
    from += reach * towards;
    float3 normal = (float3)(0, 1, 0), paint = ((int)floor(from.x) + (int)floor(from.z)) & 1 ? 0.92f : 0.5f;
    if (ball >= 0) normal = rays_unit(from - rays_balls[ball].xzy), paint = art_hue(rays_balls[ball].w);
    const float sun = rays_hit(from, to_lamp, &far) < 0 ? max(rays_dot(normal, to_lamp), 0.0f) : 0;
    const float3 lit = paint * (art_rgb(0x485478) + sun * art_rgb(0xFFE6BE));
    const float gloss = ball >= 0 && bounce == 0 ? 0.22f : 0;
    color += weight * (1 - gloss) * art_blend(lit, sky, reach / (reach + 22) * 1.3f - 0.25f);
    if (gloss == 0) break;
    weight = gloss;
    towards -= 2 * rays_dot(towards, normal) * normal;
  }
  return (float4)(color, 1);
}
