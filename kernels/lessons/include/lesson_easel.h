// Paints a picture of 0xRRGGBB words, and shows it beside its transpose.
#pragma once

#include "lesson_sunset.h"

// A large picture is painted in blocks, too small to see, so that a check does not wait for it.
kernel void paint(global uint* picture, int columns, int rows) {
  const int x = get_global_id(0), y = get_global_id(1), block = rows < 2048 ? 1 : 4;
  if (x >= columns || (x | y) & (block - 1)) return;
  const float4 color = 255 * sunset(0.55f + 0.56f * (x - 0.5f * columns) / rows, (float)y / rows);
  const uint word = (uint)color.x << 16 | (uint)color.y << 8 | (uint)color.z;
  for (int j = y; j < min(y + block, rows); ++j) {
    for (int i = x; i < min(x + block, columns); ++i) picture[j * columns + i] = word;
  }
}

kernel void draw(global float4* screen, global const uint* picture, global const uint* turned, int2 resolution,
                 int columns, int rows) {
  const int x = get_global_id(0), y = get_global_id(1);
  if (x >= resolution.x) return;
  const bool right = 2 * x >= resolution.x;
  const int wide = right ? rows : columns, high = right ? columns : rows;
  const float scale = max(columns, rows) / min(0.46f * resolution.x, 0.92f * resolution.y);
  const float u = (x - (right ? 0.745f : 0.255f) * resolution.x) * scale + 0.5f * wide;
  const float v = (y - 0.5f * resolution.y) * scale + 0.5f * high;
  uint color = 0x161A2C;
  if (u >= 0 && v >= 0 && u < wide && v < high) color = (right ? turned : picture)[(int)v * wide + (int)u];
  screen[y * resolution.x + x] = (float4)(art_rgb(color), 1);
}
