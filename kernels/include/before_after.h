// The filters' last two passes: a divider with the picture on its left and the result on its right.
#pragma once

#include "fitted_picture.h"

// The slider and the pointer both move the divider, and the last to do so wins.
// x is where it stands, as a share of the width, and y is the slider as last seen.
kernel void move_divider(global float2* divider, float split, float2 mouse, int mouse_down, int2 resolution) {
  float2 state = *divider;
  if (state.y != split) state = split;
  if (mouse_down & 1) state.x = clamp(mouse.x / resolution.x, 0.0f, 1.0f);
  *divider = state;
}

// A line with a round handle.
float4 with_divider(float4 color, int2 pixel, float divider_x, int2 resolution) {
  const float unit = fmax(1.0f, fmax((float)resolution.x, (float)resolution.y) / 1000);
  const float2 from_handle =
      fabs(convert_float2(pixel) + 0.5f - (float2)(divider_x, 0.5f * resolution.y)) / unit;
  if (from_handle.x > 24) return color;
  const float outside = fmin(from_handle.x - 1, length(from_handle) - 14);
  const bool on_arrow = from_handle.x > 3 && from_handle.x + from_handle.y < 9;
  color.xyz *= 1 - 0.4f * clamp(1 - outside / 4, 0.0f, 1.0f);
  color.xyz = mix(color.xyz, (float3)(on_arrow ? 0.2f : 1.0f), clamp(0.5f - outside * unit, 0.0f, 1.0f));
  return color;
}

kernel void before_after(global float4* screen, global const float4* before, global const float4* result,
                         global const float2* divider, int2 resolution, int columns, int rows) {
  const int2 pixel = (int2)(get_global_id(0), get_global_id(1)), size = (int2)(columns, rows);
  const float divider_x = divider->x * resolution.x;
  const float scale = fitted_scale(resolution, size);
  const int taps = fitted_taps(scale) * fitted_taps(scale);
  float4 color = 0;
  for (int tap = 0; tap < taps; ++tap) {
    const int2 at = fitted_pixel(pixel, tap, scale, resolution, size);
    if (!lies_in_picture(at, size)) continue;
    if (pixel.x + 0.5f < divider_x)
      color += before[(size_t)at.y * columns + at.x];
    else
      color += result[(size_t)at.y * columns + at.x];
  }
  if (taps > 1) color /= taps;
  if (divider->x > 0 && divider->x < 1) color = with_divider(color, pixel, divider_x, resolution);
  screen[(size_t)pixel.y * resolution.x + pixel.x] = color;
}
