// Video feedback as a sparse matrix: each pixel gathers light from the last frame, through lenses that shrink it.
#pragma once

#include "lesson_art.h"
#include "lesson_sampling.h"

#define FEEDBACK_LENSES 3
// The complex number by which a lens turns and shrinks the picture, and where it puts the middle.
constant float4 feedback_lenses[FEEDBACK_LENSES] = {
    {0.8f, 0.36f, 0, 0}, {0.26f, -0.14f, 1.25f, -0.15f}, {-0.26f, 0.14f, -1.25f, 0.15f}};

static inline float2 feedback_place(int pixel, int across, int down) {
  return art_place(pixel % across, pixel / across, (int2)(across, down));
}

// The point of the last frame that a pixel sees through a lens, in pixels. Returns whether it is in the picture.
static inline bool feedback_source(int pixel, int lens, int across, int down, float2* source) {
  const float4 l = feedback_lenses[lens];
  const float2 p = feedback_place(pixel, across, down) - l.zw;
  const float2 q = (float2)(p.x * l.x + p.y * l.y, p.y * l.x - p.x * l.y) / dot(l.xy, l.xy);
  *source = 0.5f * (float2)(across + q.x * down, down - q.y * down);
  return source->x >= 0 && source->y >= 0 && source->x < across && source->y < down;
}

// A row has an entry for each pixel with a share in one of its sources. Writes them, unless `weights` is null.
static inline int feedback_row(int row, int across, int down, global int* columns, global float* weights) {
  int length = 0;
  for (int lens = 0; lens < FEEDBACK_LENSES; ++lens) {
    float2 source;
    if (!feedback_source(row, lens, across, down, &source)) continue;
    const SamplingCorners corners = sampling_corners(source, across, down);
    const int cells[4] = {corners.cells.x, corners.cells.y, corners.cells.z, corners.cells.w};
    const float shares[4] = {corners.shares.x, corners.shares.y, corners.shares.z, corners.shares.w};
    for (int k = 0; k < 4; ++k) {
      if (shares[k] < 0.02f) continue;
      if (weights) columns[length] = cells[k], weights[length] = shares[k] * (lens == 0 ? 0.97f : 0.75f);
      ++length;
    }
  }
  return length;
}

kernel void measure_rows(global int* lengths, int across, int down) {
  const int row = get_global_id(0);
  if (row < across * down) lengths[row] = feedback_row(row, across, down, 0, 0);
}

kernel void fill_rows(global const int* starts, global int* columns, global float* weights, int across, int down) {
  const int row = get_global_id(0);
  if (row < across * down) feedback_row(row, across, down, columns + starts[row], weights + starts[row]);
}

// Adds two rings of light to the last product, and a faint glow that reaches every pixel. The screen
// saturates, so that no shape of picture makes the feedback run away.
kernel void shine(global const float* product, global float* light, int across, int down, float time) {
  const int pixel = get_global_id(0);
  if (pixel >= across * down) return;
  const float2 middle =
      (float2)(1.25f, -0.15f) + 0.03f * (float2)(art_wave(0.1f * time), art_wave(0.1f * time + 0.25f));
  const float2 p = feedback_place(pixel, across, down);
  const float far = min(length(p - middle), length(p + middle));
  light[pixel] = fmin(product[pixel], 50.0f) + 0.7f * art_ease(1 - 45 * fabs(far - 0.26f)) +
                 0.002f * (1 + art_luck(pixel, 0, 0)) / (0.1f + far);
}

kernel void draw(global float4* screen, global const float* light, int2 resolution, int across, int down) {
  const int x = get_global_id(0), y = get_global_id(1);
  if (x >= resolution.x) return;
  const SamplingCorners corners = sampling_corners(sampling_cover(x, y, resolution, across, down), across, down);
  const float level = fabs(SAMPLING_MIX(light, corners));
  screen[y * resolution.x + x] = (float4)(art_glow(1.3f * level / (level + 0.45f)), 1);
}
