// Starts a grid of numbered cells at random, and draws it.
#pragma once

#include "lesson_art.h"

kernel void shuffle(global int* cells, int columns, int states, uint seed) {
  const int x = get_global_id(0), y = get_global_id(1);
  if (x < columns) cells[y * columns + x] = (int)(states * art_luck(x, y, seed));
}

// The cells stay square, and the grid repeats to fill the picture, since its edges wrap.
kernel void draw(global float4* screen, global const int* cells, int2 resolution, int columns, int rows, int states) {
  const int x = get_global_id(0), y = get_global_id(1);
  if (x >= resolution.x) return;
  const int cell = cells[y * rows / resolution.y * columns + x * rows / resolution.y % columns];
  screen[y * resolution.x + x] = (float4)(art_glow(0.52f + 0.42f * art_wave((float)cell / states)), 1);
}
