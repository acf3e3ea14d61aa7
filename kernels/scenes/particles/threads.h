// Who a particle is. Its thread, mass, colour and birthday all follow from its index, so none takes memory.
#pragma once

#include "current.h"
#include "hash.h"

#define RIBBONS 13

typedef struct {
  uint length;   // particles in the thread: a power of two, and at least 8
  float place;   // of its spout round the ring, in turns
  float reach;   // of its spout from the middle, as a share of the ring's radius
  float weight;  // from 0, the lightest, to 1
  float delay;   // of its births, in lifetimes
} Thread;

// Threads lie side by side in ribbons, and the mass runs from one edge of a ribbon to the other.
Thread thread_of(uint particle, uint count, uint seed) {
  const uint bits = max(3u, (34 - clz(count)) / 2);  // a thread is a few times the root of the count
  const uint index = particle >> bits, ribbon = index % RIBBONS;
  const float across = unit_float(index / RIBBONS * 0x9E3779B9u);
  const float weight = 0.4f * across + 0.6f * unit_float(ribbon * 0x6DB6DB6Du + 0x10000000u);
  const float reach = 1.1f - 0.85f * unit_float(ribbon * 0xC13FA9A9u) * unit_float(ribbon * 0xC13FA9A9u);
  return (Thread){1u << bits, (ribbon + 0.9f * across) / RIBBONS, reach, weight, unit_float(hash(index + seed))};
}

float mass_of(Thread thread, float spread) {
  const float lean = 0.6f * spread * (2 * thread.weight - 1);
  return (1 + lean) / (1 - lean);
}

// From 0 at birth to 1, when `lifetimes` have passed.
floatn life_lived(Thread thread, uintn particle, float lifetimes) {
  const floatn life = to_floatn(particle & (thread.length - 1)) / thread.length + (thread.delay + lifetimes);
  return life - to_floatn(to_uintn(life));
}

// The spouts stand on a ring that turns slowly.
void spout(Thread thread, floatn time, floatn* x, floatn* y) {
  const floatn turns = thread.place - 0.012f * time;
  *x = 1.45f * thread.reach * wave(turns + 0.25f);
  *y = 0.72f * thread.reach * wave(turns);
}

constant float4 thread_colors[][4] = {
    {{0.02f, 1.0f, 0.55f, 0}, {0.02f, 0.28f, 1.0f, 0}, {0.75f, 0.04f, 0.8f, 0}, {1.0f, 0.36f, 0.03f, 0}},  // aurora
    {{1.0f, 0.75f, 0.3f, 0}, {1.0f, 0.3f, 0.03f, 0}, {0.9f, 0.05f, 0.02f, 0}, {0.4f, 0.02f, 0.2f, 0}},     // ember
    {{0.6f, 1.0f, 0.9f, 0}, {0.03f, 0.7f, 0.8f, 0}, {0.02f, 0.2f, 0.9f, 0}, {0.15f, 0.05f, 0.7f, 0}},      // ocean
    {{1.0f, 0.8f, 0.1f, 0}, {1.0f, 0.1f, 0.3f, 0}, {0.6f, 0.1f, 1.0f, 0}, {0.1f, 0.8f, 1.0f, 0}},          // candy
};

// Four bytes of light in one word. A particle fades in after its birth and out before its next.
uintn color_of(Thread thread, floatn life, int palette) {
  const float place = 2.999f * thread.weight;
  constant float4* stops = thread_colors[palette] + (int)place;
  const float4 color = 255 * (stops[0] + (stops[1] - stops[0]) * (place - (int)place));
  const floatn rise = 4 * life * (1 - life), glow = rise * (2 - rise);
  return to_uintn(color.x * glow) | to_uintn(color.y * glow) << 8 | to_uintn(color.z * glow) << 16 | 0xFF000000u;
}
