// The filters' last two passes: a divider with the picture on its left and the result on its right.
#pragma once

#include "fitted_picture.h"

// Where the divider stands, as a share of the width: at the slider, or under the pointer while that is held.
// It springs back, so that a saved picture is what the settings say.
kernel void move_divider(global float2* divider, float split, float2 mouse, int mouse_down, int2 resolution) {
  *divider = mouse_down & 1 ? clamp(mouse.x / resolution.x, 0.0f, 1.0f) : split;
}

// A line with a round handle.
float4 with_divider(float4 color, int2 pixel, float divider_x, int2 resolution) {
  const float unit = fmax(1.0f, fmax((float)resolution.x, (float)resolution.y) / 1000);
  const float2 from_handle = fabs(convert_float2(pixel) + 0.5f - (float2)(divider_x, 0.5f * resolution.y)) / unit;
  if (from_handle.x > 24) return color;
  const float outside = fmin(from_handle.x - 1, length(from_handle) - 14);
  const bool on_arrow = from_handle.x > 3.01f && from_handle.x + from_handle.y < 8.99f;  // no ties
  color.xyz *= 1 - 0.4f * clamp(1 - outside / 4, 0.0f, 1.0f);
  return mix(color, (float4)((float3)(on_arrow ? 0.2f : 1.0f), 1), clamp(0.5f - outside * unit, 0.0f, 1.0f));
}

kernel void before_after(global float4* screen, global const float4* before, global const float4* result,
#ifdef KS_FILTER_CHAIN
                         global const uchar4* any_alpha_signs,
#endif
                         global const float2* divider, int2 resolution, int columns, int rows) {
  const int2 pixel = (int2)(get_global_id(0), get_global_id(1)), size = (int2)(columns, rows);
  const float divider_x = divider->x * resolution.x;
  const float scale = fitted_scale(resolution, size);
  const int taps = fitted_taps(scale) * fitted_taps(scale);
  float4 color = 0;
  for (int tap = 0; tap < taps; ++tap) {
    const int2 at = fitted_pixel(pixel, tap, scale, resolution, size);
    if (!lies_in_picture(at, size)) {
      color.w += 1;  // black bars
      continue;
    }
    const size_t i = (size_t)at.y * columns + at.x;
    // Not the centre, where the pointer puts the divider and rounding would decide.
    float4 shown = pixel.x + 0.49f < divider_x ? before[i] : result[i];
#ifdef KS_FILTER_CHAIN
    // A chain's colours are not yet multiplied by alpha; filter_chain.h says whose alpha counts.
    const bool counts = any_alpha_signs->x && any_alpha_signs->y && any_alpha_signs->z;
    shown = (counts ? clamp(shown.w, 0.0f, 1.0f) : before[i].w) * (float4)(shown.xyz, 1);
#endif
    color += shown;
  }
  if (taps > 1) color /= taps;
  if (divider->x > 0 && divider->x < 1) color = with_divider(color, pixel, divider_x, resolution);
  screen[(size_t)pixel.y * resolution.x + pixel.x] = color;
}
