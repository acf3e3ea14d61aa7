// Draws soft glows of any width at one small cost. Each goes into the level of an image pyramid whose texels have about
// its size, and the levels are then enlarged and added up. The sums are integers, so they do not depend on the order.
#pragma once

#include "plain_math.h"
#include "rough_math.h"

#define LEVELS 7
#define UNIT 0x1p14f  // a brightness of 1, in a sum
#define FULL 0x80000000u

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

// A sum that reaches FULL stays there, though its lower bits go on.
static inline void add_up_to_full(global uint* sum, float amount) {
  if (!(amount >= 1)) return;
  if (atomic_add(sum, (uint)LESSER(amount, 0x1p30f)) >= FULL) atomic_or(sum, FULL);
}

// `amounts` is the brightness that the glow would give to one pixel. `dither`, from 0 to 1, does the rounding.
static inline void add_glow(global uint4* glow_sums, int2 resolution, float2 pixel, float4 amounts, float width,
                            float dither) {
  const int level = LESSER(rough_log2(GREATER(width, 1.0f)) + dither, LEVELS - 1.0f);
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
    const float4 added = amounts * (share * UNIT / (1 << 2 * level)) + dither;
    global uint* sums = (global uint*)(texels + y * size.x + x);
    add_up_to_full(sums, added.x), add_up_to_full(sums + 1, added.y);
    add_up_to_full(sums + 2, added.z), add_up_to_full(sums + 3, added.w);
  }
}

// A texel's own sums, which it zeroes for the next frame, and all the coarser levels under it.
static inline float4 take_texel(global uint4* glow_sums, global const float4* glows, int2 resolution, int level,
                                int2 texel) {
  global uint4* sums = glow_sums + level_start(resolution, level) + texel.y * level_size(resolution, level).x + texel.x;
  float4 total = convert_float4(min(*sums, (uint4)FULL)) / UNIT;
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
    total += weights[tap % 3] * weights[tap / 3] / (16 * 16) * coarse[at.y * size.x + at.x];
  }
  return total;
}

kernel void enlarge_level(global float4* glows, global uint4* glow_sums, int2 resolution, int level) {
  const int2 texel = (int2)(get_global_id(0), get_global_id(1));
  const int start = level_start(resolution, level) - level_start(resolution, 1);
  glows[start + texel.y * level_size(resolution, level).x + texel.x] =
      take_texel(glow_sums, glows, resolution, level, texel);
}
