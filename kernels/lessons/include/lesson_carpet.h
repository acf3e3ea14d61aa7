// A Talbot carpet: the light behind a row of slits, as the product of two matrices.
#pragma once

#include "lesson_art.h"
#include "lesson_sampling.h"

// a[y][k] is wave k across the slits. b[k] is its phase as it travels, as pairs of a real and an imaginary part.
kernel void make_waves(global float* a, global float* b, int rows, int columns, int inner) {
  const int i = get_global_id(0), k = get_global_id(1), column = i - rows;
  if (i >= rows + columns) return;
  if (i < rows) {
    const float strength = (k == 0 ? 0.5f : 1) * exp(-2.0f * k * k / (inner * inner));
    a[i * inner + k] = strength * cospi(2 * k * (2 * (i + 0.37f) / rows - 0.5f));
  } else {
    b[k * columns + column] = cospi(k * k * (2 * (column / 2) + 0.7f) / columns + 0.5f * (column % 2));
  }
}

kernel void draw(global float4* screen, global const float* c, int2 resolution, int rows, int columns, int inner) {
  const int x = get_global_id(0), y = get_global_id(1), pairs = (columns + 1) / 2;
  if (x >= resolution.x) return;
  const float2 p = (float2)((x + 0.5f) * pairs / resolution.x, (y + 0.5f) * rows / resolution.y);
  SamplingCorners real = sampling_corners(p, pairs, rows);
  real.cells = real.cells / pairs * columns + real.cells % pairs * 2;
  SamplingCorners imaginary = real;
  imaginary.cells = min(real.cells + 1, rows * columns - 1);
  const float2 wave = (float2)(SAMPLING_MIX(c, real), SAMPLING_MIX(c, imaginary));
  const float from_slit = fabs(fabs(p.y / rows - 0.5f) - 0.25f);
  const float slit = 3 * art_ease(1 - 45 * from_slit) * art_ease(1 - 90 * p.x / pairs);
  const float light = max(dot(wave, wave) / inner, slit);
  screen[y * resolution.x + x] = (float4)(art_glow(1.25f * light / (light + 0.4f)), 1);
}
