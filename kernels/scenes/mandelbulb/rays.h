// Arithmetic on the rays of one work-item: a patch of 4 by 4 on a CPU, and a single ray on a GPU.
// Sixteen lanes are two AVX vectors, so that one works while the other waits for its square root.
#pragma once

#ifdef KS_CPU
#define PATCH 4
#define WIDE(name) name##16
#define LANE_NUMBERS ((int16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15))
#define any_lane any
#define ROOT sqrt
#define OVER(a, b) ((a) / (b))
#else
#define PATCH 1
#define WIDE(name) name
#define LANE_NUMBERS 0
#define any_lane
#define ROOT native_sqrt
#define OVER native_divide
#endif

typedef WIDE(float) Floats;
typedef WIDE(int) Ints;
typedef struct {
  Floats x, y, z;
} Points;

#define INLINE __attribute__((always_inline)) static inline

INLINE Floats lesser(Floats a, Floats b) {
  return a < b ? a : b;
}
INLINE Floats greater(Floats a, Floats b) {
  return a > b ? a : b;
}
INLINE Floats within(Floats x, float low, float high) {
  return lesser(greater(x, low), high);
}
INLINE Floats dot_points(Points a, Points b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

// The exponent's bits, and a short series for the mantissa: good to 1e-5, and far quicker than log on a CPU.
INLINE Floats logarithm(Floats x) {
  const Floats mantissa = WIDE(as_float)(WIDE(as_int)(x) & 0x7FFFFF | 0x3F800000),
               s = OVER(mantissa - M_SQRT2_F, mantissa + M_SQRT2_F);
  return (WIDE(convert_float)(WIDE(as_int)(x) >> 23) - 126.5f) * M_LN2_F +
         s * (2 + s * s * (2.0f / 3 + s * s * 0.4f));
}

INLINE Points spread(float3 v) {
  return (Points){v.x, v.y, v.z};
}
INLINE Points along(Points from, Points direction, Floats t) {
  return (Points){from.x + t * direction.x, from.y + t * direction.y, from.z + t * direction.z};
}
INLINE Points unit_points(Points v) {
  return along(spread(0), v, OVER((Floats)1, ROOT(dot_points(v, v) + 1e-30f)));
}
