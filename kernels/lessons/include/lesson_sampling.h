// Reads a grid of numbers between its cells, so that it can be drawn at any size.
#pragma once

// The four cells round p, in a grid whose first cell has its centre at (0.5, 0.5), and the share of each.
typedef struct {
  int4 cells;
  float4 shares;
} SamplingCorners;

static inline SamplingCorners sampling_corners(float2 p, int columns, int rows) {
  const float x = clamp(p.x - 0.5f, 0.0f, columns - 1.0f), y = clamp(p.y - 0.5f, 0.0f, rows - 1.0f);
  const int left = x, top = y, right = min(left + 1, columns - 1), bottom = min(top + 1, rows - 1);
  const float u = x - left, v = y - top;
  const SamplingCorners corners = {(int4)(top, top, bottom, bottom) * columns + (int4)(left, right, left, right),
                                   (float4)((1 - u) * (1 - v), u * (1 - v), (1 - u) * v, u * v)};
  return corners;
}

#define SAMPLING_MIX(grid, corners)                                                              \
  (grid[(corners).cells.x] * (corners).shares.x + grid[(corners).cells.y] * (corners).shares.y + \
   grid[(corners).cells.z] * (corners).shares.z + grid[(corners).cells.w] * (corners).shares.w)

// Where a pixel falls in a grid that is centred on the picture and just covers it.
static inline float2 sampling_cover(int x, int y, int2 resolution, int columns, int rows) {
  const float scale = min((float)columns / resolution.x, (float)rows / resolution.y);
  return 0.5f * ((float2)(2 * x + 1 - resolution.x, 2 * y + 1 - resolution.y) * scale + (float2)(columns, rows));
}
