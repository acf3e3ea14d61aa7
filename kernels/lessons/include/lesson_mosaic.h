// A wall of ornaments, each 32 stones square, of which only the corners of the shapes are stored.
#pragma once

#include "lesson_art.h"

// The colour of a stone in one tile, from 0 to 7. Most tiles have the symmetry of a square, and some only a cross's.
static inline int mosaic_level(int i, int j, uint design) {
  if (i < 0 || j < 0) return 0;
  const int u = abs(2 * i - 31), v = abs(2 * j - 31), far = max(u, v), near = min(u, v);
  if (far > 27) return far == 29 ? 3 : 0;
  const int petals = (design & 7) + 1, rings = (design >> 3 & 7) + 2, lean = design >> 6 & 3 ? 0 : 4 * u;
  const int level = ((u * u + v * v) * rings / 24 + petals * abs(far - 2 * near) + (design >> 8 & 3) * (u + v) + lean);
  return (level / 26 + (design >> 10)) & 7;
}

// What the running sums undo: the differences of the levels, both down and across.
kernel void mark_corners(global int* marks, int across, uint seed) {
  const int x = get_global_id(0), y = get_global_id(1), i = x % 32, j = y % 32;
  const uint design = hash(x / 32 + hash(y / 32 + hash(seed))) >> 8;
  marks[y * 32 * across + x] = mosaic_level(i, j, design) - mosaic_level(i - 1, j, design) -
                               mosaic_level(i, j - 1, design) + mosaic_level(i - 1, j - 1, design);
}

constant uint mosaic_glazes[8] = {0x101C40, 0x1C4C94, 0x2CA4B4, 0xF4ECD4, 0xE8A838, 0xBC4430, 0xF4ECD4, 0x1C5C84};

kernel void draw(global float4* screen, global const int* wall, int2 resolution, int across, int down) {
  const int x = get_global_id(0), y = get_global_id(1), columns = 32 * across, rows = 32 * down;
  if (x >= resolution.x) return;
  const float scale = max((float)columns / resolution.x, (float)rows / resolution.y);
  const float u = (x + 0.5f - 0.5f * resolution.x) * scale + 0.5f * columns;
  const float v = (y + 0.5f - 0.5f * resolution.y) * scale + 0.5f * rows;
  float3 color = art_rgb(0x0A1024);
  if (u >= 0 && v >= 0 && u < columns && v < rows) {
    const int i = u, j = v;
    const float s = u - i - 0.5f, t = v - j - 0.5f;
    const float shine = 0.9f + 0.16f * art_luck(i, j, 0) - 0.14f * (s + t) - 3 * (s * s * s * s + t * t * t * t);
    color = art_rgb(mosaic_glazes[wall[j * columns + i] & 7]) * shine;
  }
  screen[y * resolution.x + x] = (float4)(color, 1);
}
