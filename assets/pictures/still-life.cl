// A ray-traced still life, with the edges, gradients and fine texture that filters are judged on.
// still-life.jpg, the picture that the filters open with, is made from this file:
//   kernelscope render still-life.cl --size 1280x720 --samples 48 -o still-life.png
//   ffmpeg -i still-life.png -pix_fmt yuvj444p -q:v 2 -bitexact still-life.jpg

//@ run draw
//@ samples 48

#include "hash.h"
#include "view.h"

#define SPHERES 9
#define FLOOR SPHERES
#define NOTHING (-1)

// x, z and the radius: each rests on the floor.
constant float3 spheres[SPHERES] = {(float3)(0, 0, 1),           (float3)(-2.15f, 0.5f, 0.85f), (float3)(2.05f, 0.2f, 0.8f),
                                    (float3)(-1.05f, -1.5f, 0.42f), (float3)(1.05f, -1.6f, 0.36f), (float3)(3.9f, 3.6f, 1.1f),
                                    (float3)(-4.4f, 4.4f, 1.0f),  (float3)(2.15f, -1.75f, 0.22f), (float3)(-2.3f, -1.5f, 0.25f)};
constant float3 paints[SPHERES] = {(float3)(0.75f, 0.04f, 0.03f), (float3)(0.95f, 0.72f, 0.3f), (float3)(0.02f, 0.25f, 0.6f),
                                   (float3)(0.05f, 0.45f, 0.2f),  (float3)(0.9f, 0.55f, 0.03f), (float3)(0.85f, 0.87f, 0.9f),
                                   (float3)(0.35f, 0.08f, 0.5f),  (float3)(0.85f, 0.87f, 0.9f), (float3)(0.85f, 0.8f, 0.7f)};

float3 center_of(int i) { return spheres[i].xzy; }

// What the ray meets first, and how far along.
int trace(float3 from, float3 ray, float* far) {
  int hit = ray.y < 0 ? FLOOR : NOTHING;
  *far = ray.y < 0 ? -from.y / ray.y : 1e9f;
  for (int i = 0; i < SPHERES; ++i) {
    const float3 offset = center_of(i) - from;
    const float along = dot(offset, ray);
    const float inside = along * along - dot(offset, offset) + spheres[i].z * spheres[i].z;
    if (inside < 0 || along < 0 || along - sqrt(inside) > *far) continue;
    *far = along - sqrt(inside);
    hit = i;
  }
  return hit;
}

float3 sky(float3 ray) {
  const float haze = native_exp(-9 * fmax(ray.y, 0.0f));
  return mix((float3)(0.1f, 0.24f, 0.55f), (float3)(1.0f, 0.72f, 0.5f), haze);
}

// How much of the sky the spheres leave open above a point.
float openness(float3 point, float3 normal) {
  float open = 0.6f + 0.4f * normal.y;
  for (int i = 0; i < SPHERES; ++i) {
    const float3 offset = center_of(i) - point;
    open *= 1 - fmax(dot(normal, normalize(offset)), 0.0f) * spheres[i].z * spheres[i].z / dot(offset, offset);
  }
  return open;
}

float3 paint_at(int hit, float3 point, float3 normal) {
  if (hit == 2) return sin(22 * dot(normal, (float3)(0.5f, 0.8f, 0.3f))) > 0.3f ? (float3)0.85f : paints[hit];
  if (hit != FLOOR) return paints[hit];
  const float2 tile = 0.62f * (float2)(point.x + point.z, point.x - point.z);
  const float2 corner = floor(tile), edge = fabs(tile - corner - 0.5f);
  if (fmax(edge.x, edge.y) > 0.488f) return (float3)(0.3f, 0.2f, 0.1f);
  const float vein = sin(9 * tile.x + 5 * corner.y + 3 * sin(5 * tile.y + 2 * sin(11 * tile.x)));
  const float3 stone = ((int)corner.x + (int)corner.y) & 1 ? (float3)(0.035f, 0.05f, 0.07f) : (float3)(0.7f, 0.66f, 0.6f);
  return mix(stone, (float3)0.3f, 0.3f * pown(1 - fabs(vein), 3));
}

kernel void draw(global float4* screen, int2 resolution, uint sample) {
  const int2 pixel = (int2)(get_global_id(0), get_global_id(1));
  const int i = pixel.y * resolution.x + pixel.x;
  const float2 at = (convert_float2(pixel) + sample_position(sample) - 0.5f * convert_float2(resolution)) / resolution.y;
  const float2 across_sun = sample_position(sample + hash(i) % 4096) - 0.5f;
  const float3 sun = normalize((float3)(-0.7f + 0.14f * across_sun.x, 0.62f + 0.14f * across_sun.y, -0.45f));

  float3 from = (float3)(0, 1.9f, -6.4f), ray = normalize((float3)(at.x, -at.y - 0.27f, 1.45f));
  float3 light = 0, carried = 1;
  for (int bounce = 0; bounce < 4; ++bounce) {
    float far, unused;
    const int hit = trace(from, ray, &far);
    const float clear = hit == NOTHING ? 0 : native_exp(-far * far / 1500);
    light += carried * (1 - clear) * sky(ray);
    if (hit == NOTHING) break;
    carried *= clear;

    const float3 normal = hit == FLOOR ? (float3)(0, 1, 0) : normalize(from + far * ray - center_of(hit));
    from += far * ray + 1e-3f * normal;
    const float3 paint = paint_at(hit, from, normal);
    const float sunlit = trace(from, sun, &unused) == NOTHING ? fmax(dot(normal, sun), 0.0f) : 0;
    const float gloss = 0.05f + 0.6f * pown(1 + dot(ray, normal), 5);
    const bool metal = hit == 1 || hit == 5 || hit == 7;
    ray -= 2 * dot(ray, normal) * normal;
    if (sunlit > 0 && dot(ray, sun) > 0.992f) light += 1.5f * carried;
    if (!metal) {
      light += carried * (1 - gloss) * paint *
               (sunlit * (float3)(1.2f, 1.05f, 0.85f) + openness(from, normal) * (float3)(0.32f, 0.38f, 0.5f));
    }
    carried *= metal ? paint : (float3)gloss;
  }
  screen[i] = (float4)(native_powr(fmin(light, 1.0f), 1 / 2.2f), 1);
}
