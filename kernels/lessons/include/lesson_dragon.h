// Four dragon curves that leave the origin in four directions, and fit together without crossing.
#pragma once

#include "lesson_art.h"

// Fold a strip of paper in half many times, and open each crease to a right angle. Step n has turned once
// for each bit of n's Gray code: to the left, or to the right if that fold was made the other way.
int2 dragon_step(int n, int dragon, int folds) {
  const int gray = n ^ n >> 1, other_way = folds << 10 | folds;
  const int heading = (dragon + popcount(gray & ~other_way) - popcount(gray & other_way)) & 3;
  return (int2)((heading == 0) - (heading == 2), (heading == 1) - (heading == 3));
}

// Scattered over its square of the lattice, which would otherwise beat against the pixels.
float2 dragon_dot(int2 here, int n, int dragon, int steps) {
  const float2 scatter = (float2)(art_luck(n, dragon, 0), art_luck(n, dragon, 1)) - 0.5f;
  return (convert_float2(here) + scatter) / sqrt((float)steps);
}

uchar4 dragon_color(int n, int dragon, int steps) {
  const float along = (float)n / steps;
  const float3 hue = art_hue(0.25f * dragon + 0.16f * along);
  return convert_uchar4((float4)(255 * hue * hue * (0.75f + 0.25f * art_wave(16 * along)), 255));
}
