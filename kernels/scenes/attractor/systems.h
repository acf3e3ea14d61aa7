// The equations. `equations` is the index of the chosen one, and `shape`, from -1 to 1, varies one of its
// constants. Each says where its middle is, how far it reaches, how much of its own time passes in a second,
// and how fast its particles typically go.
#pragma once

#include "particle_lanes.h"

#if equations == 0  // Lorenz
#define MIDDLE (float3)(0, 0, 25)
#define REACH 25.0f
#define PACE 0.6f
#define TYPICAL_SPEED 95.0f
static inline Points velocity(Points p, float shape) {
  return (Points){10 * (p.y - p.x), p.x * (28 + 4 * shape - p.z) - p.y, p.x * p.y - 8.0f / 3 * p.z};
}

#elif equations == 1  // Aizawa
#define MIDDLE (float3)(0, 0, 0.7f)
#define REACH 1.45f
#define PACE 1.5f
#define TYPICAL_SPEED 3.2f
static inline Points velocity(Points p, float shape) {
  const floatn lift = p.z - (0.7f + 0.05f * shape);
  return (Points){lift * p.x - 3.5f * p.y, 3.5f * p.x + lift * p.y,
                  0.6f + 0.95f * p.z - p.z * p.z * p.z * (1.0f / 3) - (p.x * p.x + p.y * p.y) * (1 + 0.25f * p.z) +
                      0.1f * p.z * p.x * p.x * p.x};
}

#elif equations == 2  // Thomas
#define MIDDLE (float3)0
#define REACH 4.6f
#define PACE 6.0f
#define TYPICAL_SPEED 0.8f
static inline Points velocity(Points p, float shape) {
  const float friction = 0.19f + 0.02f * shape;
  return (Points){quick_sin(p.y) - friction * p.x, quick_sin(p.z) - friction * p.y, quick_sin(p.x) - friction * p.z};
}

#elif equations == 3  // Halvorsen
#define MIDDLE (float3)(-2.8f)
#define REACH 11.0f
#define PACE 0.6f
#define TYPICAL_SPEED 42.0f
static inline Points velocity(Points p, float shape) {
  const float a = 1.47f + 0.06f * shape;
  return (Points){-a * p.x - 4 * (p.y + p.z) - p.y * p.y, -a * p.y - 4 * (p.z + p.x) - p.z * p.z,
                  -a * p.z - 4 * (p.x + p.y) - p.x * p.x};
}

#elif equations == 4  // Roessler
#define MIDDLE (float3)(0, -1, 8)
#define REACH 15.0f
#define PACE 2.2f
#define TYPICAL_SPEED 9.0f
static inline Points velocity(Points p, float shape) {
  return (Points){-p.y - p.z, p.x + 0.2f * p.y, 0.2f + p.z * (p.x - (5.7f + shape))};
}

// The rest are maps: a particle jumps once a frame. z remembers the x before, which gives depth and colour.
#elif equations == 5  // Clifford
#define IS_MAP
#define REACH 1.75f
static inline Points jump(Points p, float shape) {
  const float a = -1.4f + 0.15f * shape, b = 1.6f;
  return (Points){quick_sin(a * p.y) + quick_cos(a * p.x), quick_sin(b * p.x) + 0.7f * quick_cos(b * p.y), p.x};
}

#else  // de Jong
#define IS_MAP
#define REACH 2.1f
static inline Points jump(Points p, float shape) {
  return (Points){quick_sin((1.4f + 0.2f * shape) * p.y) - quick_cos(-2.3f * p.x),
                  quick_sin(2.4f * p.x) - quick_cos(-2.1f * p.y), p.x};
}
#endif

#ifdef IS_MAP

#define MIDDLE (float3)0

// Moves `p` on, and returns its place on the ramp of colours.
static inline floatn advance(Points* p, floatn seconds, float shape) {
  if (any_lane(seconds > 0.0f)) *p = jump(*p, shape);
  return 0.5f + 0.25f * p->z;
}

static inline Points to_world(Points p) {
  return (Points){p.x * (1 / REACH), p.y * (1 / REACH), p.z * (0.15f / REACH)};
}

#else

static inline Points moved(Points p, Points v, floatn h) {
  return (Points){p.x + h * v.x, p.y + h * v.y, p.z + h * v.z};
}

// One step of the midpoint method. Returns the particle's place on the ramp of colours, by its speed.
static inline floatn advance(Points* p, floatn seconds, float shape) {
  const floatn h = PACE * seconds;
  const Points v = velocity(moved(*p, velocity(*p, shape), 0.5f * h), shape);
  *p = moved(*p, v, h);
  const floatn squared = (v.x * v.x + v.y * v.y + v.z * v.z) * (1 / (TYPICAL_SPEED * TYPICAL_SPEED));
  return 1 - native_recip(1 + squared * squared);
}

// z is up in the equations, and y in the world.
static inline Points to_world(Points p) {
  return (Points){(p.x - (MIDDLE).x) * (1 / REACH), (p.z - (MIDDLE).z) * (1 / REACH), ((MIDDLE).y - p.y) * (1 / REACH)};
}

#endif
