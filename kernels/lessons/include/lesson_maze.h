// A random maze with a spring in the middle. A dry cell's level is 0.
#pragma once

#include "lesson_art.h"

#define MAZE_SPRING 1000000

// Rooms lie an even number of cells from the spring, and some of the doors between them are shut.
bool is_open(int x, int y, int columns, int rows, uint seed) {
  if (x >= columns || y >= rows) return false;
  const int dx = x - columns / 2, dy = y - rows / 2;
  if ((dx & 1) == (dy & 1)) return (dx & 1) == 0;
  return dx * dx + dy * dy < 20 || art_luck(dx, dy, seed) < 0.6f;
}

// This is how water crosses from one tile to the next.
int level_from_last_frame(global const int* levels, int x, int y, int columns, int rows) {
  if (x == columns / 2 && y == rows / 2) return MAZE_SPRING;
  global const int* cell = levels + y * columns + x;
  const int beside = max(x > 0 ? cell[-1] : 0, x + 1 < columns ? cell[1] : 0);
  const int above_or_below = max(y > 0 ? cell[-columns] : 0, y + 1 < rows ? cell[columns] : 0);
  return max(*cell, max(beside, above_or_below) - 1);
}

kernel void draw(global float4* screen, global const int* levels, int2 resolution, int columns, int rows, uint seed,
                 float time) {
  const int x = get_global_id(0), y = get_global_id(1);
  if (x >= resolution.x) return;
  const float side = min((float)resolution.x / columns, (float)resolution.y / rows);
  const int column = floor((x + 0.5f - 0.5f * resolution.x) / side + 0.5f * columns);
  const int row = floor((y + 0.5f - 0.5f * resolution.y) / side + 0.5f * rows);
  float3 color = art_rgb(0x070A1E);
  if (column >= 0 && row >= 0 && is_open(column, row, columns, rows, seed)) {
    const int level = levels[row * columns + column], steps = MAZE_SPRING - level;
    const float ripple = 0.05f * art_wave(steps / 24.0f - 0.7f * time);
    color = level == 0 ? art_rgb(0x161C40) : art_glow(1 / (1 + 2.2f * steps / (columns + rows)) + ripple - 0.08f);
  }
  screen[y * resolution.x + x] = (float4)(color, 1);
}
