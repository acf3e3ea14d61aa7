// Arithmetic on the rays of one work-item: a patch of 4 by 4 on a CPU, and a single ray on a GPU.
// Sixteen lanes are two AVX vectors, so that one works while the other waits for its square root.
#pragma once

#define CPU_LANES 16
#include "lanes.h"

#define PATCH (LANES == 16 ? 4 : 1)

// Each driver chooses how accurate its native_ functions are, and only NVIDIA's are known to be good enough.
#ifdef KS_NVIDIA
#define ROOT native_sqrt
#define OVER native_divide
#else
#define ROOT sqrt
#define OVER(a, b) ((a) / (b))
#endif

typedef struct {
  floatn x, y, z;
} Points;

#define INLINE __attribute__((always_inline)) static inline

INLINE floatn lesser(floatn a, floatn b) {
  return a < b ? a : b;
}
INLINE floatn greater(floatn a, floatn b) {
  return a > b ? a : b;
}
INLINE floatn within(floatn x, float low, float high) {
  return lesser(greater(x, low), high);
}
INLINE floatn dot_points(Points a, Points b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

// The exponent's bits, and a short series for the mantissa: good to 1e-5, and far quicker than log on a CPU.
INLINE floatn logarithm(floatn x) {
  const floatn mantissa = as_floatn(as_intn(x) & 0x7FFFFF | 0x3F800000),
               s = OVER(mantissa - M_SQRT2_F, mantissa + M_SQRT2_F);
  return (convert_floatn(as_intn(x) >> 23) - 126.5f) * M_LN2_F + s * (2 + s * s * (2.0f / 3 + s * s * 0.4f));
}

INLINE Points spread(float3 v) {
  return (Points){v.x, v.y, v.z};
}
INLINE Points along(Points from, Points direction, floatn t) {
  return (Points){from.x + t * direction.x, from.y + t * direction.y, from.z + t * direction.z};
}
INLINE Points unit_points(Points v) {
  return along(spread(0), v, OVER((floatn)1, ROOT(dot_points(v, v) + 1e-30f)));
}
