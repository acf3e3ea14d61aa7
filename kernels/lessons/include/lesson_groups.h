// Draws a grid of work-items: each has its work-group's colour, and shows its own number.
#pragma once

#include "lesson_art.h"
#include "pen.h"

kernel void draw(global float4* screen, global const int* group_number, global const int* local_number, int2 resolution,
                 int columns, int rows) {
  const int x = get_global_id(0), y = get_global_id(1);
  if (x >= resolution.x) return;
  const float side = min(resolution.x / (columns + 1.0f), resolution.y / (rows + 1.0f));
  const float2 at = (float2)(x - 0.5f * resolution.x, y - 0.5f * resolution.y) / side + 0.5f * (float2)(columns, rows);

  float3 color = art_rgb(0x0B1030);
  if (at.x >= 0 && at.y >= 0 && at.x < columns && at.y < rows) {
    const int column = at.x, row = at.y, number = local_number[row * columns + column];
    const float2 inside = at - (float2)(column, row) - 0.5f;
    const float2 corner = (float2)(max(fabs(inside.x) - 0.32f, 0.0f), max(fabs(inside.y) - 0.32f, 0.0f));
    const float3 tile = art_hue(0.382f * group_number[row * columns + column]) * (0.85f - 0.011f * (number & 31));
    color = art_blend(color, tile, (0.14f - fast_length(corner)) * side / 1.5f + 0.5f);

    Pen pen = pen_at(inside, (float2)(number > 9 ? -0.3f : -0.12f, 0.18f), 0.36f);
    pen_number(&pen, number, 0);
    color += (1 - color) * pen_ink(&pen, 1 / side);
  }
  screen[y * resolution.x + x] = (float4)(color, 1);
}
