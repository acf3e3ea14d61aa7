// A rose window: a small picture of stained glass, and the lens that bends copies of it round a centre.
#pragma once

#include "lesson_glass.h"

kernel void glaze(write_only image2d_t glass, int columns, int rows, uint seed) {
  const int x = get_global_id(0), y = get_global_id(1);
  if (x >= columns) return;
  const float2 p = (float2)(11 + 2.2f * (x + 0.5f) / columns, 5.5f * (y + 0.5f) / rows);
  write_imagef(glass, (int2)(x, y), (float4)(1.15f * glass_color(p, 0.05f, seed), 1));
}

// For each pixel, the place in the glass that it looks at, and how bright it is. Angle runs across the glass, and the
// logarithm of the radius down it, which keeps every pane in shape.
kernel void aim(global float2* places, global float* light, int2 resolution, int columns, int rows, int petals) {
  const int x = get_global_id(0), y = get_global_id(1);
  if (x >= resolution.x) return;
  const float2 p = art_place(x, y, resolution);
  const float radius = sqrt(p.x * p.x + p.y * p.y + 1e-4f);
  const float2 copies = petals / M_PI_F * (float2)(atan2(p.y, p.x + 1e-4f), -0.4f * log(radius / 1.5f));
  places[y * resolution.x + x] = copies * (float2)(columns, rows) - 0.5f;
  light[y * resolution.x + x] = art_ease(5 * radius) * 1.35f / (1 + 0.1f * radius * radius * radius);
}
