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
#endif

typedef struct {
  Floats x, y, z;
} Points;

#define NO_PIXEL (-1)

// The pixel that each point falls on, or NO_PIXEL. NaN fails every comparison, so it falls on none.
static inline Ints pixels_of(Points p, float16 to_clip, int2 size) {
  const Floats w = to_clip.s3 * p.x + to_clip.s7 * p.y + to_clip.sb * p.z + to_clip.sf;
  const Floats z = to_clip.s2 * p.x + to_clip.s6 * p.y + to_clip.sa * p.z + to_clip.se;
  const Floats half_over_w = 0.5f / w;
  const float width = size.x, height = size.y;
  const Floats x = (0.5f + (to_clip.s0 * p.x + to_clip.s4 * p.y + to_clip.s8 * p.z + to_clip.sc) * half_over_w) * width;
  const Floats y = (0.5f - (to_clip.s1 * p.x + to_clip.s5 * p.y + to_clip.s9 * p.z + to_clip.sd) * half_over_w) * height;
  const Ints visible = (z >= -w) & (w > 0.0f) & (x >= 0.0f) & (y >= 0.0f) & (x < width) & (y < height);
  return visible ? to_ints(y) * size.x + to_ints(x) : (Ints)NO_PIXEL;
}
