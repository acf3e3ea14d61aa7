// What all force sums share: their units, the softening, and the inverse root that takes much of their time.
#pragma once

enum { LENGTH, MASS, ACCELERATION };  // the places in `scales`

// Never quite zero, so that two bodies at one point pull with 0 times a large number, and not times infinity.
float softening_squared(float softening, global const float* scales) {
  const float scaled = softening / scales[LENGTH];
  return clamp(scaled * scaled, 1e-14f, 1e30f);
}

#ifdef KS_NVIDIA
// The built-in spends instructions on denormal numbers, which softening rules out.
static inline float inverse_root(float x) {
  float result;
  __asm__("rsqrt.approx.ftz.f32 %0, %1;" : "=f"(result) : "f"(x));
  return result;
}
#else
// Not native_rsqrt: each driver chooses how accurate that is, and some have 11 bits.
#define inverse_root rsqrt
#endif
