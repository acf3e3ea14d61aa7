// The look: a photograph through a telescope. Each body is spread over about the distance to its neighbours, so that a
// thin tail glows as smoothly as a crowded core. To make that cheap, it goes into the one level of an image pyramid
// whose texels have that size, and the levels are then enlarged and added up.
#pragma once

#include "../nbody/leapfrog.h"
#include "hash.h"
#include "plain_math.h"
#include "random.h"
#include "rough_math.h"
#include "starts.h"

#define LEVELS 7

// Level 0 has the picture's pixels. Each level has a border of one texel.
static inline int2 level_size(int2 resolution, int level) {
  return (resolution >> level) + 2;
}

static inline int level_start(int2 resolution, int level) {
  int start = 0;
  for (int finer = 0; finer < level; ++finer)
    start += level_size(resolution, finer).x * level_size(resolution, finer).y;
  return start;
}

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
      if (rank < 1) return (Glow){kind > 3 ? (float4)(0.3f * sparkle, 0, 0, 0) : (float4)(0, 0.4f * sparkle, 0, 0), 0};
      // Golden where bodies crowd, and blue where they are few.
      const float thinness =
          LESSER(GREATER(0.8f * rough_log2(spacing * rough_power(count, 1 / 3.0f)) - 0.8f, 0.0f), 1.0f);
      return (Glow){(float4)(2 * (1 - thinness), 1.2f * thinness, 0, 0), 1.2f * spacing};
  }
}

// The sums are integers, so that they do not depend on the order. All bodies together have about this much.
#define WHOLE 0x1p30f

static inline float pixels_per_unit(float16 camera, int2 resolution, float depth) {
  return 0.5f * resolution.y * sqrt(dot3(camera.s159, camera.s159)) / depth;
}

// `point` is a place if its w is 1, and a direction if that is 0.
static inline void add_glow(global uint4* glow_sums, float4 point, Glow glow, float dither, float16 camera,
                            int2 resolution) {
  const float4 clip = camera.s0123 * point.x + camera.s4567 * point.y + camera.s89ab * point.z + camera.scdef * point.w;
  if (!(clip.z > -clip.w && clip.w > 0)) return;
  const float2 pixel = (0.5f + (float2)(0.5f, -0.5f) * clip.xy / clip.w) * convert_float2(resolution);
  const float pixels = GREATER(glow.width * pixels_per_unit(camera, resolution, clip.w), resolution.y / 1200.0f);
  const int level = LESSER(rough_log2(GREATER(pixels, 1.0f)) + dither, LEVELS - 1.0f);
  const int2 size = level_size(resolution, level);
  const float2 place = pixel / (1 << level) + 0.5f;
  if (!(place.x >= 0 && place.y >= 0 && place.x < size.x && place.y < size.y)) return;

  const int2 corner = convert_int2(place);
  const float2 fraction = place - convert_float2(corner);
  global uint4* texels = glow_sums + level_start(resolution, level);
  for (int tap = 0; tap < 4; ++tap) {
    const int x = corner.x + tap % 2, y = corner.y + tap / 2;
    if (x == size.x || y == size.y) continue;
    const float share = (tap % 2 ? fraction.x : 1 - fraction.x) * (tap / 2 ? fraction.y : 1 - fraction.y);
    const float4 amounts = glow.amounts * (share * WHOLE) + dither;
    global uint* sums = (global uint*)(texels + y * size.x + x);
    if (amounts.x >= 1) atomic_add(sums, (uint)amounts.x);
    if (amounts.y >= 1) atomic_add(sums + 1, (uint)amounts.y);
    if (amounts.z >= 1) atomic_add(sums + 2, (uint)amounts.z);
    if (amounts.w >= 1) atomic_add(sums + 3, (uint)amounts.w);
  }
}

kernel void add_bodies(global uint4* glow_sums, global const float4* pos, global const uchar* parts,
                       global const float2* spacing, global const float* scales, uint count, int start,
                       float dark_matter, float16 camera, int2 resolution) {
  const uint i = get_global_id(0);
  if (parts[i] == HALO && dark_matter == 0) return;
  Glow glow = glow_of(parts[i], rough_exp2(spacing[i].x), i, count, dark_matter);
  glow.amounts *= (start == SPIRAL ? 0.5f : 1.0f) / max(count, 256u);  // one galaxy has the light of one
  add_glow(glow_sums, (float4)(scaled_body(pos[i], scales).xyz, 1), glow, unit_float(hash(~i)), camera, resolution);
}

// The far stars keep their brightness however near the camera comes.
kernel void add_sky(global uint4* glow_sums, float sky, float16 camera, int2 resolution) {
  const uint i = get_global_id(0);
  const float4 u = random_uniform(0, i, 0);
  const float nearness = pixels_per_unit(camera, resolution, camera.sf) / resolution.y;
  const float amount = LESSER(sky * 1.5e-7f / (nearness * nearness * (u.z + 0.004f)), 0.1f);
  const Glow glow = {amount * (float4)(u.w, 1 - u.w, 0, 0), 0};
  add_glow(glow_sums, (float4)(sphere_point(u.xy), 0), glow, 0.5f, camera, resolution);
}

// A texel's own sums, which it zeroes for the next frame, and its share of all the coarser levels.
static inline float4 take_texel(global uint4* glow_sums, global const float4* glows, int2 resolution, int level,
                                int2 texel) {
  global uint4* sums = glow_sums + level_start(resolution, level) + texel.y * level_size(resolution, level).x + texel.x;
  float4 total = convert_float4(*sums);
  *sums = 0;
  if (level == LEVELS - 1) return total;

  const int2 size = level_size(resolution, level + 1), under = (texel + 1) >> 1, towards = 1 - 2 * (texel & 1);
  global const float4* coarse = glows + level_start(resolution, level + 1) - level_start(resolution, 1);
  // Three taps each way make a glow round. The picture itself is large and its glows are small, so it takes two.
  const int taps = level == 0 ? 2 : 3;
  const float weights[] = {level == 0 ? 4 : 5, level == 0 ? 12 : 10, 1};
#pragma unroll
  for (int tap = 0; tap < 9; ++tap) {
    if (tap % 3 >= taps || tap / 3 >= taps) continue;
    const int2 at = clamp(under + towards * (int2)(1 - tap % 3, 1 - tap / 3), (int2)0, size - 1);
    total += weights[tap % 3] * weights[tap / 3] / (4 * 16 * 16) * coarse[at.y * size.x + at.x];
  }
  return total;
}

kernel void enlarge_level(global float4* glows, global uint4* glow_sums, int2 resolution, int level) {
  const int2 texel = (int2)(get_global_id(0), get_global_id(1));
  const int start = level_start(resolution, level) - level_start(resolution, 1);
  glows[start + texel.y * level_size(resolution, level).x + texel.x] =
      take_texel(glow_sums, glows, resolution, level, texel);
}

kernel void paint(global float4* screen, global uint4* glow_sums, global const float4* glows, int2 resolution,
                  float16 camera, float brightness, float dust) {
  const int2 pixel = (int2)(get_global_id(0), get_global_id(1));
  const float scale = pixels_per_unit(camera, resolution, camera.sf);
  const float4 glow = take_texel(glow_sums, glows, resolution, 0, pixel + 1) * (scale * scale / WHOLE);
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
