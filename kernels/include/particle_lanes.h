// Points in lanes, and their way to the screen: quick sines, a colour ramp and the projection to pixels.
#pragma once

#include "lanes.h"

typedef struct {
  floatn x, y, z;
} Points;

// Good to about five digits, where a library would work out every one. Particles move by it, and only
// NVIDIA's native_sin is known to be as good.
#ifdef KS_NVIDIA
#define quick_sin native_sin
#else
static inline floatn quick_sin(floatn angle) {
  floatn turns = angle * (0.5f * M_1_PI_F);
  turns -= convert_floatn(convert_intn(turns + (turns < 0.0f ? (floatn)-0.5f : (floatn)0.5f)));
  const floatn t = turns * turns;
  return turns * (0.25f - t) * (25.13236f + t * (-64.78702f + t * (66.09014f - t * 32.01445f)));
}
#endif

// Good enough for colours.
#ifdef KS_CPU
static inline floatn quick_log2(floatn x) {
  const floatn m = as_floatn(as_intn(x) & 0x7FFFFF | 0x3F800000), s = (m - 1) / (m + 1), t = s * s;
  return convert_floatn((as_intn(x) >> 23) - 127) + s * (2.88539f + t * (0.96180f + t * (0.57708f + t * 0.45f)));
}
#else
#define quick_log2 native_log2
#endif

static inline floatn quick_cos(floatn angle) {
  return quick_sin(angle + M_PI_2_F);
}

// A smooth run of colours from `low` at 0, by way of `middle`, to `high` at 1.
static inline Points color_ramp(floatn t, float3 low, float3 middle, float3 high) {
  const floatn a = t < 0.5f ? 1 - 2 * t : 0, c = t > 0.5f ? 2 * t - 1 : 0, b = 1 - a - c;
  return (Points){a * low.x + b * middle.x + c * high.x, a * low.y + b * middle.y + c * high.y,
                  a * low.z + b * middle.z + c * high.z};
}

#define NO_PIXEL (-1)

// The pixel that each point falls on, or NO_PIXEL. NaN fails every comparison, so it falls on none.
static inline intn pixels_of(Points p, float16 to_clip, int2 size) {
  const floatn w = to_clip.s3 * p.x + to_clip.s7 * p.y + to_clip.sb * p.z + to_clip.sf;
  const floatn z = to_clip.s2 * p.x + to_clip.s6 * p.y + to_clip.sa * p.z + to_clip.se;
  const floatn half_over_w = 0.5f / w;
  const float width = size.x, height = size.y;
  const floatn x = (0.5f + (to_clip.s0 * p.x + to_clip.s4 * p.y + to_clip.s8 * p.z + to_clip.sc) * half_over_w) * width;
  const floatn y =
      (0.5f - (to_clip.s1 * p.x + to_clip.s5 * p.y + to_clip.s9 * p.z + to_clip.sd) * half_over_w) * height;
  const intn visible = (z >= -w) & (w > 0.0f) & (x >= 0.0f) & (y >= 0.0f) & (x < width) & (y < height);
  return visible ? convert_intn(y) * size.x + convert_intn(x) : (intn)NO_PIXEL;
}

// How scenes that were copied from release 0.1 spell the names in lanes.h.
typedef floatn Floats;
typedef intn Ints;
typedef uintn Uints;
#define LANE_NUMBERS LANE_INDEX
#define to_floats convert_floatn
#define to_ints convert_intn
#define as_floats as_floatn
#define as_ints as_intn
#define as_uints as_uintn
