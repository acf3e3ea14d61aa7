// Strings of lights over a town at night, and the opening of a lens that is cut in the shape of a star.
#pragma once

#include "lesson_art.h"
#include "lesson_sampling.h"

// Each light is one very bright pixel.
kernel void paint(global float4* picture, int columns, int rows, uint seed) {
  const int x = get_global_id(0), y = get_global_id(1);
  if (x >= columns) return;
  const float u = (x + 0.5f) / columns, v = (y + 0.5f) / rows, luck = art_luck(x, y, seed);
  float3 light = art_blend((float3)(0.004f, 0.006f, 0.03f), (float3)(0.07f, 0.015f, 0.06f), v) * (0.7f + 0.6f * luck);
  if (luck < 0.0003f + 0.009f * art_ease(2.2f * v - 1.3f)) {
    const float3 hue = art_hue(0.42f + 0.6f * art_luck(x, y, seed + 1));
    const float power = art_luck(x, y, seed + 2);
    light += hue * hue * (6 + 110 * power * power * power * v);
  }
  for (int string = 0; string < 3; ++string) {
    const float sag = u - 0.2f - 0.3f * string;
    if ((x + 9 * string) % (27 + 2 * string) == 2 && y == (int)(rows * (0.56f - 0.17f * string - 0.62f * sag * sag)))
      light += (float3)(1, 0.3f + 0.3f * luck, 0.06f + 0.14f * luck) * (150 + 250 * art_luck(x, y, seed + 2));
  }
  picture[y * columns + x] = (float4)(light, 1);
}

// How open the lens is at p: 1 in the star, with a brighter rim. Never 0, since a little light is always scattered.
static inline float bokeh_opening(float2 p, int radius) {
  float first = -FLT_MAX, second = -FLT_MAX;  // a star is where p is beyond at most one of five lines
  for (int line = 0; line < 5; ++line) {
    const float beyond = p.x * art_wave(0.2f * line + 0.04f) + p.y * art_wave(0.2f * line + 0.29f) - 0.38f * radius;
    second = max(second, min(first, beyond));
    first = max(first, beyond);
  }
  return art_ease(0.5f - 0.7f * second) * (1 + 0.5f * art_ease(1 + 0.4f * second)) + 0.4f / (radius * radius + 1);
}

// The weights add up to 1.
kernel void cut_opening(global float* weights, int radius) {
  const int side = 2 * radius + 1;
  float total = 0;
  for (int i = 0; i < side * side; ++i) {
    weights[i] = bokeh_opening((float2)(i % side - radius, i / side - radius), radius);
    total += weights[i];
  }
  for (int i = 0; i < side * side; ++i) weights[i] /= total;
}

kernel void draw(global float4* screen, global const float4* blurred, int2 resolution, int columns, int rows) {
  const int x = get_global_id(0), y = get_global_id(1);
  if (x >= resolution.x) return;
  const SamplingCorners corners = sampling_corners(sampling_cover(x, y, resolution, columns, rows), columns, rows);
  screen[y * resolution.x + x] = (float4)(SAMPLING_MIX(blurred, corners).xyz, 1);
}
