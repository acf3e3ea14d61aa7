// Two matrices whose product is a sum of plane waves, drawn with `a` on its left and `b` above it.
#pragma once

#include "lesson_art.h"
#include "lesson_sampling.h"

// cos(u + v) = cos u cos v - sin u sin v, so each wave is two columns of `a` and two rows of `b`.
kernel void make_waves(global float* a, global float* b, int rows, int columns, int inner, float time) {
  const int i = get_global_id(0), k = get_global_id(1);
  if (i >= rows + columns) return;
  const float angle = 2 * M_PI_F * (k / 2) / ((inner + 1) / 2) + 0.3f, quarter = k % 2 * M_PI_F / 2;
  const bool down = i < rows;
  const float along = down ? (i - 0.5f * rows) * cos(angle) : (i - rows - 0.5f * columns) * sin(angle);
  const float wave = cos(0.21f * along + (down ? 0.4f * time + 0.35f + quarter : -quarter));
  if (down)
    a[i * inner + k] = wave;
  else
    b[k * columns + i - rows] = wave;
}

// Troughs are blue and crests are gold.
static inline float3 quasicrystal_color(float level) {
  const float3 night = art_rgb(0x141438);
  if (level < 0) return art_blend(art_blend(night, art_rgb(0x147C9C), -1.1f * level), art_rgb(0xB8F4E8), -level - 0.6f);
  return art_blend(art_blend(night, art_rgb(0xE0485C), 1.3f * level), art_rgb(0xFFE2A0), level - 0.45f);
}

kernel void draw(global float4* screen, global const float* a, global const float* b, global const float* c,
                 int2 resolution, int rows, int columns, int inner) {
  const int x = get_global_id(0), y = get_global_id(1);
  if (x >= resolution.x) return;
  const float band = 0.14f * rows, gap = 0.025f * rows;
  const float scale = max((columns + band + 3 * gap) / resolution.x, (rows + band + 3 * gap) / resolution.y);
  const float u = (x + 0.5f - 0.5f * resolution.x) * scale + 0.5f * (columns - band - gap);
  const float v = (y + 0.5f - 0.5f * resolution.y) * scale + 0.5f * (rows - band - gap);
  const float a_column = (u + gap + band) / band * inner, b_row = (v + gap + band) / band * inner;
  const bool across = u >= 0 && u < columns, down = v >= 0 && v < rows;

  float3 color = art_rgb(0x090A18);
  if (across && down) {
    const SamplingCorners corners = sampling_corners((float2)(u, v), columns, rows);
    color = quasicrystal_color(SAMPLING_MIX(c, corners) * rsqrt((float)inner));
  } else if (down && a_column >= 0 && a_column < inner) {
    color = quasicrystal_color(0.7f * a[(int)v * inner + (int)a_column]);
  } else if (across && b_row >= 0 && b_row < inner) {
    color = quasicrystal_color(0.7f * b[(int)b_row * columns + (int)u]);
  }
  screen[y * resolution.x + x] = (float4)(color, 1);
}
