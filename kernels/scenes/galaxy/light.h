// The look: a photograph through a telescope. Each body is spread over about the distance to its neighbours, so that a
// thin tail glows as smoothly as a crowded core.
#pragma once

#include "../nbody/leapfrog.h"
#include "glow_pyramid.h"
#include "hash.h"
#include "starts.h"

// The sorted order gives each body's neighbours for nothing, but from step to step they are other ones. So x is the
// mean of log2(spacing) over the last few frames, and y counts the frames.
kernel void measure_spacing(global float2* spacing, global const float4* sorted, global const uint* order, uint count) {
  const uint i = get_global_id(0);
  const float3 before = sorted[i < 12 ? min(i + 24, count - 1) : i - 12].xyz - sorted[i].xyz;
  const float3 after = sorted[i + 12 >= count ? max(i, 24u) - 24 : i + 12].xyz - sorted[i].xyz;
  const float now = 0.5f * rough_log2(LESSER(dot3(before, before), dot3(after, after)) + 1e-8f);
  const float2 old = spacing[order[i]];
  spacing[order[i]] = (float2)(old.x + (now - old.x) * GREATER(0.1f, 1 / (old.y + 1)), old.y + 1);
}

// What a body gives to the picture.
typedef struct {
  float4 amounts;  // of old stars, young stars, hot stars and dust
  float width;     // in units of the view
} Glow;

// Few things are bright, as in the sky. The mean is 1.
static inline float rarely_bright(float luck) {
  return 0.3f + 7 * cube(cube(luck));
}

// Some thousands of bodies, however many there are, are chosen to shine as single stars and nebulae.
static inline Glow glow_of(int part, float spacing, uint body, uint count, float dark_matter) {
  const float chosen = count < 2048 ? 1 : LESSER(40000.0f / count, 0.4f);
  const float rank = unit_float(hash(body)) / chosen;
  const float sparkle = rarely_bright(rank) / chosen;
  const uint kind = hash(body) & 7;
  switch (part) {
    case HALO: return (Glow){dark_matter * (float4)(0, 2, 4, 0), 2 * spacing};
    case BULGE: return (Glow){(float4)(7, 0, 0, 0), 1.3f * spacing};
    case OLD_STARS:
      if (rank < 1) return (Glow){(float4)(0.05f * sparkle, 0, 0, 0), 0};
      return (Glow){(float4)(1.9f, 0.3f, 0, 0), 1.3f * spacing};
    case YOUNG_STARS:
      if (rank >= 1) return (Glow){(float4)(0, 1.7f, 0, 0), (kind > 2 ? 0.5f : 2.5f) * spacing};
      if (kind > 1) return (Glow){(float4)(0, 0.35f * sparkle, 0, 0), 0};
      return (Glow){(float4)(0, 0, 2.4f * sparkle, 0), 0.002f + 0.004f * rank};
    case DUST: return (Glow){(float4)(0, 0, 0, 4), (0.65f + chosen) * spacing};
    default:
      if (rank < 1) {
        const float4 color = kind > 3 ? (float4)(0.3f, 0, 0, 0) : (float4)(0, 0.4f, 0, 0);
        return (Glow){sparkle * color, 0.012f * rough_power(count, -0.5f)};  // a few bodies are drawn large
      }
      // Golden where bodies crowd, and blue where they are few.
      const float thinness =
          LESSER(GREATER(0.8f * rough_log2(spacing * rough_power(count, 1 / 3.0f)) - 0.8f, 0.0f), 1.0f);
      return (Glow){(float4)(2 * (1 - thinness), 1.2f * thinness, 0, 0), 1.2f * spacing};
  }
}

// `point` is a place if its w is 1, and a direction if that is 0. Either way, what is twice as far looks half as wide.
static inline void photograph(global uint4* glow_sums, float4 point, Glow glow, float dither, float16 camera,
                              int2 resolution) {
  const float4 clip = camera.s0123 * point.x + camera.s4567 * point.y + camera.s89ab * point.z + camera.scdef * point.w;
  if (!(clip.z > -clip.w && clip.w > 0)) return;
  const float2 pixel = (0.5f + (float2)(0.5f, -0.5f) * clip.xy / clip.w) * convert_float2(resolution);
  const float scale = 0.5f * resolution.y * sqrt(dot3(camera.s159, camera.s159)) / clip.w;  // pixels to a unit
  const float width = GREATER(glow.width * scale, resolution.y / 1200.0f);
  add_glow(glow_sums, resolution, pixel, glow.amounts * square(scale), width, dither);
}

kernel void add_bodies(global uint4* glow_sums, global const float4* pos, global const uchar* parts,
                       global const float2* spacing, global const float* scales, uint count, int start,
                       float dark_matter, float16 camera, int2 resolution) {
  const uint i = get_global_id(0);
  if (parts[i] == HALO && dark_matter == 0) return;
  const bool is_measured = spacing[i].y > 0;  // not until the first step
  Glow glow =
      glow_of(parts[i], is_measured ? rough_exp2(spacing[i].x) : rough_power(count, -1 / 3.0f), i, count, dark_matter);
  glow.amounts *= (start == SPIRAL ? 0.5f : 1.0f) / max(count, 16u);  // one galaxy has the light of one
  photograph(glow_sums, (float4)(scaled_body(pos[i], scales).xyz, 1), glow, unit_float(hash(~i)), camera, resolution);
}

kernel void add_sky(global uint4* glow_sums, uint from_file, float sky, float16 camera, int2 resolution) {
  if (from_file) return;  // its stars could be taken for the file's bodies
  const float4 u = random_uniform(0, get_global_id(0), 0);
  const Glow glow = {sky * 9e-8f / (u.z + 0.004f) * (float4)(u.w, 1 - u.w, 0, 0), 0};
  photograph(glow_sums, (float4)(sphere_point(u.xy), 0), glow, 0.5f, camera, resolution);
}

kernel void paint(global float4* screen, global uint4* glow_sums, global const float4* glows, int2 resolution,
                  float brightness, float dust) {
  const int2 pixel = (int2)(get_global_id(0), get_global_id(1));
  const float4 glow = take_texel(glow_sums, glows, resolution, 0, pixel + 1);
  const float3 old = glow.x * (float3)(1, 0.66f, 0.38f);
  const float hydrogen = glow.z * (0.08f + glow.w / (glow.w + 0.5f));  // it glows where hot stars meet a cloud
  const float3 young = glow.y * (float3)(0.15f, 0.56f, 1.3f) + hydrogen * (float3)(1.5f, 0.16f, 0.4f);
  // Dust stops more blue than red. Some of the stars are in front of it, and most of the young have blown it away.
  const float3 depth = dust * glow.w * (float3)(0.65f, 1, 1.45f), through = 1 / (1 + depth * (1 + depth));
  const float3 seen = brightness * (old * (0.08f + 0.92f * through) + young * (0.25f + 0.75f * through));
  // As astronomers do, stretch the faint parts and keep the hue.
  const float stretch = rsqrt(0.02f + 0.22f * (seen.x + seen.y + seen.z));
  screen[pixel.y * resolution.x + pixel.x] = (float4)(seen * stretch, 1);
}
