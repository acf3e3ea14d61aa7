// Colours for the steps at which points escape.
#pragma once

#include "lesson_art.h"

// 0 stands for a point that never escaped.
float4 step_color(int n) {
  if (n <= 0) return (float4)(art_rgb(0x05060F), 1);
  // Up the palette and back down, ever more slowly, since the counts soar near the edge.
  const float turns = 0.42f * sqrt(sqrt((float)n)) - 0.36f;
  return (float4)(art_glow(1 - fabs(2 * (turns - floor(turns)) - 1)), 1);
}
