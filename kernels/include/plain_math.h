// For inner loops. On a CPU the built-in fmin, fmax and dot take several times as long, for their care over NaN.
#pragma once

#define LESSER(a, b) ((a) < (b) ? (a) : (b))
#define GREATER(a, b) ((a) > (b) ? (a) : (b))

static inline __attribute__((always_inline)) float dot3(float3 a, float3 b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}
