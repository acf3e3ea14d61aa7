// The cloth as a square of particles, and the ball, which stands at the origin. Lengths are in metres.
// A particle's w is 1, or 0 once it has been torn out, and then all its links are gone.
#pragma once

#include "plain_math.h"

#define CLOTH_WIDTH 4.0f
#define BALL_RADIUS 0.85f
// Particles stay a little above the ball, so that the flat triangles between them do too.
#define CONTACT_RADIUS (BALL_RADIUS + 0.02f)

// These run in every step, and on a CPU the built-in normalize takes several times as long.
#define INLINE __attribute__((always_inline))
#ifdef KS_CPU
#define INVERSE_ROOT(x) (1 / sqrt(x))
#else
#define INVERSE_ROOT(x) rsqrt(x)
#endif

// 0 stays 0.
INLINE float3 direction(float3 v) {
  return v * INVERSE_ROOT(dot3(v, v) + 1e-30f);
}

INLINE float spacing(int side) {
  return CLOTH_WIDTH / (side - 1);
}

INLINE int2 own_particle(void) {
  return (int2)(get_global_id(0), get_global_id(1));
}

// Past an edge, it is the particle at that edge, but as if torn out.
INLINE float4 particle(global const float4* pos, int2 at, int side) {
  if ((uint)at.x < side && (uint)at.y < side) return pos[at.y * side + at.x];
  return (float4)(pos[clamp(at.y, 0, side - 1) * side + clamp(at.x, 0, side - 1)].xyz, 0);
}
