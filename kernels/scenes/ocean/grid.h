// Square grids that repeat. Their side is a power of two, and cell (x, y) lies at the place (x, y).
#pragma once

int wrapped(int2 cell, int side) {
  return (cell.y & side - 1) * side + (cell.x & side - 1);
}

// Defines sample_float and its like, which blend the four cells round a place.
#define DEFINE_SAMPLER(type)                                                                        \
  type sample_##type(global const type* grid, float2 place, int side) {                             \
    const float left = floor(place.x), top = floor(place.y), u = place.x - left, v = place.y - top; \
    const int x0 = (int)left & side - 1, x1 = x0 + 1 & side - 1;                                    \
    const int y0 = ((int)top & side - 1) * side, y1 = ((int)top + 1 & side - 1) * side;             \
    return (grid[y0 + x0] * (1 - u) + grid[y0 + x1] * u) * (1 - v) +                                \
           (grid[y1 + x0] * (1 - u) + grid[y1 + x1] * u) * v;                                       \
  }

DEFINE_SAMPLER(float)
DEFINE_SAMPLER(float2)
DEFINE_SAMPLER(float4)
