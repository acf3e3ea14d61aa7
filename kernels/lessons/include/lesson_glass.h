// Stained glass, for the lesson on macros.
#pragma once

#include "lesson_art.h"

float2 pane_position(int2 resolution, float dim) {
  return 0.5f * dim * art_place(get_global_id(0), get_global_id(1), resolution);
}

// Each unit square holds one point, and a pane is all that is nearer to that point than to any other.
float3 glass_color(float2 p, float thickness, uint seed) {
  float nearest = 9, second = 9, hue = 0;
  for (int i = 0; i < 9; ++i) {
    const int x = (int)floor(p.x) + i % 3 - 1, y = (int)floor(p.y) + i / 3 - 1;
    const float2 gap = (float2)(x + 0.8f * art_luck(x, y, seed), y + 0.8f * art_luck(x, y, seed + 1)) + 0.1f - p;
    const float away = sqrt(gap.x * gap.x + gap.y * gap.y);
    if (away < nearest) hue = 0.045f * x + 0.03f * y + 0.3f * art_luck(x, y, seed + 2);
    second = min(second, max(nearest, away));
    nearest = min(nearest, away);
  }
  const float edge = second - nearest;
  const float3 tint = art_hue(hue), pane = tint * (0.4f + 0.6f * tint);
  const float light = 0.5f + 0.35f * art_ease(2 * edge) + 0.3f * art_clouds(5 * p, 2, seed);
  return art_blend(art_rgb(0x0A0A12), pane * light, (edge - thickness) * 35);
}
