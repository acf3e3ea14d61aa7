// Noisy photographs of a nebula, stored as halves.
#pragma once

#include "lesson_art.h"

#define NEBULA_BRIGHTEST 4000.0f

kernel void photograph(global ushort* photos, int2 resolution, int count, uint seed) {
  const int x = get_global_id(0), y = get_global_id(1);
  if (x >= resolution.x) return;
  const float2 p = art_place(x, y, resolution);
  const float2 swirled = 1.7f * p + 1.3f * art_clouds(2 * p, 3, seed + 9);
  const float gas = art_clouds(swirled, 6, seed), core = 1 / (1 + 0.7f * p.x * p.x + 1.8f * p.y * p.y);
  const float light =
      min(core * (0.25f + 1.7f * gas * gas) + art_stars(6 * p, seed) + art_stars(11 * p, seed + 5), 1.0f);
  for (int shot = 0; shot < count; ++shot) {
    const float noise = 0.3f * (art_luck(x, y, seed + 100 + shot) - 0.5f);
    const size_t i = ((size_t)shot * resolution.y + y) * resolution.x + x;
    vstore_half(NEBULA_BRIGHTEST * min(light + noise, 1.0f), i, (global half*)photos);
  }
}

// A value that no photograph can hold is green.
float4 nebula_color(float value) {
  if (value > 1.01f * NEBULA_BRIGHTEST) return (float4)(0, 1, 0.3f, 1);
  return (float4)(art_glow(value / NEBULA_BRIGHTEST), 1);
}
