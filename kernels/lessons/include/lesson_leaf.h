// The dice and the autumn colours for a fractal leaf.
#pragma once

#include "hash.h"

uint random_choices(int point, uint seed) {
  return hash(point + hash(seed));
}

// Gold at the foot of the stalk, and red at the tips.
uchar4 leaf_color(float2 p) {
  const float near = 1 / (1 + 0.22f * (p.x * p.x + (p.y + 1.4f) * (p.y + 1.4f)));
  return (uchar4)(255, (uchar)(10 + 170 * near * near), (uchar)(6 + 24 * near), 255);
}
