// Draws a grid of colours that repeats across the plane, for scenes that are lit once a cell and not once a pixel.
// The grid has an extra column and row that repeat its first, so that interpolation never has to wrap.
#pragma once

#include "lanes.h"
#include "view.h"

// From light to display values: a curve that rounds off towards white, and a gamma of 2.
static inline float4 tone_mapped(float4 light) {
  const float4 shade = sqrt(light * (light + 0.8f) / (light * (light + 0.8f) + 0.6f));
  return (float4)(shade.xyz, 1);
}

// From turns round the torus to cells, of which the whole number is returned.
static inline intn cell_before(floatn turns, int cells, floatn* share) {
  turns -= convert_floatn(convert_intn(turns));
  const floatn position = (turns < 0.0f ? turns + 1 : turns) * (float)cells;
  const intn whole = convert_intn(position), index = (whole >= 0) & (whole < cells) ? whole : (intn)(cells - 1);
  *share = position - convert_floatn(index);
  return index;
}

// The grid is 16/9 wide, with its middle at the plane's origin. Run it with `each=device.lanes,1`.
kernel void enlarge(global float4* screen, global const float4* colors, int columns, int rows, int2 resolution,
                    int2 origin, int2 canvas, float2 view_center, float4 view_axes, float pixel_size) {
  const int x = get_global_id(0) * LANES, y = get_global_id(1);
  const float2 pixel = (float2)(origin.x + x, origin.y + y) + 0.5f;
  const float2 point = view_center + pixel_size * plane_offset(pixel, canvas, view_axes);
  const floatn along = pixel_size * to_floatn(LANE_INDEX);
  const float per_unit = columns * (9 / 16.0f);
  floatn across, down;
  const intn column =
      cell_before(((point.x + along * view_axes.x) * per_unit - 0.5f) * (1.0f / columns) + 0.5f, columns, &across);
  const intn row = cell_before(0.5f - ((point.y + along * view_axes.y) * per_unit + 0.5f) * (1.0f / rows), rows, &down);
  const intn corner = row * (columns + 1) + column;

  screen += (size_t)y * resolution.x + x;
  for (int lane = 0; lane < min(LANES, resolution.x - x); ++lane) {
    global const float4 *above = colors + ((const int*)&corner)[lane], *below = above + columns + 1;
    const float s = ((const float*)&across)[lane], t = ((const float*)&down)[lane];
    const float4 left = above[0] + t * (below[0] - above[0]), right = above[1] + t * (below[1] - above[1]);
    screen[lane] = left + s * (right - left);
  }
}
