// What acts on the air from outside: the vents in the floor, the ceiling, and the pointer.
#pragma once

#include "grid.h"
#include "noise.h"

#define FLOOR 0.5f
#define VENT_RADIUS 0.034f

// An implicit step of relaxation, which no rate can make overshoot.
#define towards(value, target, amount) (((value) + (amount) * (target)) * (1 / (1 + (amount))))

// Much like a cosine of that many turns, at a fraction of the cost.
static inline float sway(float turns) {
  const float t = fabs(2 * fabs(turns - (int)turns) - 1);
  return 2 * t * t * (3 - 2 * t) - 1;
}

// 1 in the middle of a disc, and falling smoothly to 0 at its rim.
static inline float bump(float2 offset, float radius) {
  const float inside = max(0.0f, 1 - squared(offset) / (radius * radius));
  return inside * inside;
}

// Its hue runs from the left colour at 0 to the right one at 1.
static inline float4 hot_smoke(float hue) {
  return (float4)(1, hue, 1, 0);
}

// The seam between ceiling and floor lies just outside the picture, and swallows the smoke and the wind that reach it.
static inline float absorption(float2 point) {
  return 1500 * max(0.0f, fabs(point.y) - (FLOOR + 0.02f));
}

// Each vent has an equal strip of the room.
typedef struct {
  float middle, hue, luck;
} Strip;

static inline Strip strip_at(float2 point, int plumes, uint seed) {
  const int index = (point.x / ROOM_WIDTH + 0.5f) * plumes;
  return (Strip){((index + 0.5f) / plumes - 0.5f) * ROOM_WIDTH, plumes > 1 ? index / (plumes - 1.0f) : 0.5f,
                 unit_float(hash(hash(seed) + index))};
}

// A vent draws the air towards its own wind and smoke, at this rate.
typedef struct {
  float4 smoke;
  float2 wind;
  float rate;
} Vent;

static inline Vent vent_at(float2 point, int plumes, float time, uint seed) {
  if (plumes == 0 || point.y < FLOOR - VENT_RADIUS) return (Vent){(float4)0, (float2)0, 0};
  const Strip strip = strip_at(point, plumes, seed);
  const float beat = time * (0.8f + 0.4f * strip.luck) + 100 * strip.luck;
  const float2 mouth = (float2)(strip.middle + 0.2f / plumes * sway(0.05f * beat), FLOOR + 0.012f);
  const float2 wind = (float2)(0.12f * sway(0.23f * beat), -0.6f - 0.2f * sway(0.61f * beat));
  const float thickness = 1 + 0.6f * sway(2.3f * beat + 25 * (point.x - mouth.x));
  return (Vent){hot_smoke(strip.hue) * (float4)(thickness, thickness, 1, 0), wind,
                200 * bump(point - mouth, VENT_RADIUS)};
}

// At first, warm veils hang across the room: stripes that have been wound round the contours of some noise.
static inline float4 first_smoke(float2 point, uint seed) {
  const float depth = hash(seed) % 1000 + 0.37f, from_walls = min(1.0f, 6 * (0.5f * ROOM_WIDTH - fabs(point.x)));
  for (int i = 0; i < 8; ++i) {
    const float4 slope = noise_and_slope((float3)(4 * point, depth));
    point += 0.035f * (float2)(slope.y, -slope.x);
  }
  const float veil = bump((float2)(sway(1.3f * point.y + 0.4f * point.x + 0.1f), 0), 0.75f) * from_walls;
  const float thickness = 0.55f + 0.35f * sway(19 * point.y);
  return veil * hot_smoke(clamp(point.x / ROOM_WIDTH + 0.5f, 0.0f, 1.0f)) * (float4)(thickness, thickness, 0.35f, 0);
}

// How far the pointer has moved in this frame. Its own y points up.
static inline float2 stroke(float2 mouse, float2 mouse_before) {
  return (mouse - mouse_before) * (float2)(1, -1);
}

// A bump along that stroke.
static inline float under_pointer(float2 point, float2 mouse, float2 mouse_before, float radius) {
  const float2 path = -stroke(mouse, mouse_before);
  float2 offset = point - (float2)(mouse.x, -mouse.y);
  offset.x -= ROOM_WIDTH * rint(offset.x / ROOM_WIDTH);
  const float along = (offset.x * path.x + offset.y * path.y) / max(squared(path), 1e-12f);
  return bump(offset - clamp(along, 0.0f, 1.0f) * path, radius);
}
