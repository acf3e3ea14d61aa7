// One source for both kinds of device: a work-item takes eight particles at once on a CPU, whose compiler
// would not vectorise across work-items, and one on a GPU.
#pragma once

#ifdef KS_CPU
#define LANES 8
typedef float8 Floats;
typedef int8 Ints;
typedef uint8 Uints;
#define LANE_NUMBERS ((uint8)(0, 1, 2, 3, 4, 5, 6, 7))
#define to_floats convert_float8
#define to_ints convert_int8
#define as_floats as_float8
#define as_ints as_int8
#define as_uints as_uint8
#define any_lane any
#define load_lanes(address) vload8(0, address)
#define store_lanes(value, address) vstore8(value, 0, address)
#else
#define LANES 1
typedef float Floats;
typedef int Ints;
typedef uint Uints;
#define LANE_NUMBERS 0u
#define to_floats convert_float
#define to_ints convert_int
#define as_floats as_float
#define as_ints as_int
#define as_uints as_uint
#define any_lane
#define load_lanes(address) (*(address))
#define store_lanes(value, address) (*(address) = (value))
#endif

typedef struct {
  Floats x, y, z;
} Points;

static inline float first_lane(Floats value) {
  return *(const float*)&value;
}

// Good to about four digits, which is enough for pictures. GPUs have instructions for these, while a CPU's
// library would work out every digit.
#ifdef KS_CPU
static inline Floats quick_sin(Floats angle) {
  Floats turns = angle * (0.5f * M_1_PI_F);
  turns -= to_floats(to_ints(turns + (turns < 0.0f ? (Floats)-0.5f : (Floats)0.5f)));
  const Floats t = turns * turns;
  return turns * (0.25f - t) * (25.13236f + t * (-64.78702f + t * (66.09014f - t * 32.01445f)));
}

static inline Floats quick_log2(Floats x) {
  const Floats m = as_floats(as_ints(x) & 0x7FFFFF | 0x3F800000), s = (m - 1) / (m + 1), t = s * s;
  return to_floats((as_ints(x) >> 23) - 127) + s * (2.88539f + t * (0.96180f + t * (0.57708f + t * 0.45f)));
}
#else
#define quick_sin native_sin
#define quick_log2 native_log2
#endif

static inline Floats quick_cos(Floats angle) {
  return quick_sin(angle + M_PI_2_F);
}

// A smooth run of colours from `low` at 0, by way of `middle`, to `high` at 1.
static inline Points color_ramp(Floats t, float3 low, float3 middle, float3 high) {
  const Floats a = t < 0.5f ? 1 - 2 * t : 0, c = t > 0.5f ? 2 * t - 1 : 0, b = 1 - a - c;
  return (Points){a * low.x + b * middle.x + c * high.x, a * low.y + b * middle.y + c * high.y,
                  a * low.z + b * middle.z + c * high.z};
}

#define NO_PIXEL (-1)

// The pixel that each point falls on, or NO_PIXEL. NaN fails every comparison, so it falls on none.
static inline Ints pixels_of(Points p, float16 to_clip, int2 size) {
  const Floats w = to_clip.s3 * p.x + to_clip.s7 * p.y + to_clip.sb * p.z + to_clip.sf;
  const Floats z = to_clip.s2 * p.x + to_clip.s6 * p.y + to_clip.sa * p.z + to_clip.se;
  const Floats half_over_w = 0.5f / w;
  const float width = size.x, height = size.y;
  const Floats x =
      (0.5f + (to_clip.s0 * p.x + to_clip.s4 * p.y + to_clip.s8 * p.z + to_clip.sc) * half_over_w) * width;
  const Floats y =
      (0.5f - (to_clip.s1 * p.x + to_clip.s5 * p.y + to_clip.s9 * p.z + to_clip.sd) * half_over_w) * height;
  const Ints visible = (z >= -w) & (w > 0.0f) & (x >= 0.0f) & (y >= 0.0f) & (x < width) & (y < height);
  return visible ? to_ints(y) * size.x + to_ints(x) : (Ints)NO_PIXEL;
}
