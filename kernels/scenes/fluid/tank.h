// The tank. Everything is simulated and traced in its frame, so tilting it turns gravity and the camera.
#pragma once

#include "plain_math.h"

#define TANK_LOW ((float3)(-1, -0.55f, -0.5f))
#define TANK_HIGH ((float3)(1, 0.75f, 0.5f))
#define TANK_SIZE (TANK_HIGH - TANK_LOW)
#define TANK_MIDDLE (0.5f * (TANK_HIGH + TANK_LOW))
#define REST_DEPTH 0.4f
#define LIQUID_VOLUME (TANK_SIZE.x * REST_DEPTH * TANK_SIZE.z)
// Under 800 particles they stop growing, and there is less liquid.
#define WIDEST_SPACING 0.1f

// The elements of the buffer `hand`. LEAN holds two angles and their sines; STIR_ORIGIN.w is the button.
enum { LEAN, STIR_ORIGIN, STIR_AXIS, STIR_VELOCITY };

// On a CPU, comparisons are much quicker than fmax and clamp, which take care over NaN.
#define POSITIVE(x) ((x) > 0 ? (x) : 0)
#ifdef KS_CPU
#define ROOT sqrt
#else
#define ROOT native_sqrt
#endif

// Even NaN ends up inside.
float3 inside_tank(float3 p) {
  p = GREATER(p, TANK_LOW);
  return LESSER(p, TANK_HIGH);
}

// To the nearer wall along each axis.
float3 wall_distance(float3 p) {
  return LESSER(p - TANK_LOW, TANK_HIGH - p);
}

// From the world's frame to that of a tank whose +x and +z sides have sunk by the angles in `lean`.
float3 to_tank(float3 v, float4 lean) {
  const float2 sine = lean.zw, cosine = ROOT(1 - sine * sine);
  v.xy = (float2)(cosine.x * v.x - sine.x * v.y, sine.x * v.x + cosine.x * v.y);
  v.zy = (float2)(cosine.y * v.z - sine.y * v.y, sine.y * v.z + cosine.y * v.y);
  return v;
}
