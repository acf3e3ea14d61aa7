// What `life` and `life-packed` share: the first cells, the brush and the picture.
// Bit n of `fates` says that a dead cell with n neighbours is born, and bit 9 + n that a live one survives.
#pragma once

#include "hash.h"
#include "view.h"

enum { KALEIDOSCOPE, SOUP, EMPTY };

// A rule treats all directions alike, so cells that start with the symmetry of a square keep it for ever.
kernel void sow(global uchar* cells, int start, float density, uint seed, int columns, int rows) {
  const int2 cell = (int2)(get_global_id(0), get_global_id(1));
  const uint2 out = abs(2 * cell + 1 - (int2)(columns, rows));
  const uint key = start == SOUP ? cell.y << 16 | cell.x : min(out.x, out.y) << 16 | max(out.x, out.y);
  cells[cell.y * columns + cell.x] = start != EMPTY && unit_float(hash(key ^ hash(seed))) < density;
}

// From the plane to cells, not yet wrapped. The plane's origin is the middle of the grid, and its y points
// up.
float2 grid_position(float2 point, int span, int2 size) {
  return 0.5f * convert_float2(size) + clamp(span * (float2)(point.x, -point.y), -1e9f, 1e9f);
}

int2 wrapped_cell(float2 position, int2 size) {
  const int2 cell = convert_int2(floor(position));
  if ((uint)cell.x < size.x && (uint)cell.y < size.y) return cell;
  return (cell % size + size) % size;
}

// The pointer's path since the last frame, as dragged by one bristle of a square brush.
typedef struct {
  float2 from, to;
  int dabs;  // 0 while no button is down
} Stroke;

Stroke stroke_of(float2 mouse_before, float2 mouse, int mouse_down, int brush, int span, int2 size) {
  const float2 bristle = (float2)((int)get_global_id(0) - brush / 2, (int)get_global_id(1) - brush / 2);
  Stroke stroke = {grid_position(mouse_before, span, size) + bristle, grid_position(mouse, span, size) + bristle, 0};
  if (mouse_down) stroke.dabs = 1 + (int)fmin(ceil(distance(stroke.from, stroke.to)), 32768.0f);
  return stroke;
}

int2 dabbed_cell(Stroke stroke, int dab, int2 size) {
  return wrapped_cell(mix(stroke.to, stroke.from, (float)dab / max(stroke.dabs - 1, 1)), size);
}

float3 life_hue(float2 from_middle) {
  const float turn = fabs(from_middle.x) + fabs(from_middle.y);
  const float t = 2 * fabs(0.5f * turn - floor(0.5f * turn) - 0.5f);
  return t > 0.5f ? mix((float3)(0.15f, 0.75f, 1.0f), (float3)(1.0f, 0.75f, 0.2f), (2 * t - 1) * (2 * t - 1))
                  : mix((float3)(0.9f, 0.2f, 0.8f), (float3)(0.15f, 0.75f, 1.0f), 2 * t);
}

// `trail` remembers how alive each pixel has lately been, so that births flash and deaths fade. Its upper
// 24 bits say which cell that was, so that nothing smears when the view moves.
kernel void draw(global float4* screen, global uint* trail, global const uchar* cells, int2 resolution,
                 float2 view_center, float4 view_axes, float pixel_size, int span, float dt, uint frame, int columns,
                 int rows) {
  const int2 pixel = (int2)(get_global_id(0), get_global_id(1)), size = (int2)(columns, rows);
  const float2 point = view_center + pixel_size * plane_offset(convert_float2(pixel) + 0.5f, resolution, view_axes);
  const float2 position = grid_position(point, span, size);
  const float cells_per_pixel = span * pixel_size;
  const int2 cell = wrapped_cell(position, size);
  float alive = cells[cell.y * columns + cell.x] != 0, shape = 1;
  if (cells_per_pixel > 1) {
    const int taps = min((int)ceil(cells_per_pixel), 4);
    alive = 0;
    for (int tap = 0; tap < taps * taps; ++tap) {
      const float2 offset = ((float2)(tap % taps, tap / taps) + 0.5f) / taps - 0.5f;
      const int2 other = wrapped_cell(position + cells_per_pixel * offset, size);
      alive += cells[other.y * columns + other.x] != 0;
    }
    alive = sqrt(alive) / taps;
  } else if (cells_per_pixel < 0.3f) {
    // From near by, each cell is a rounded square.
    const float2 corner = max(fabs(position - floor(position) - 0.5f) - 0.22f, 0.0f);
    shape = clamp(0.5f + (0.24f - sqrt(corner.x * corner.x + corner.y * corner.y)) / cells_per_pixel, 0.0f, 1.0f);
  }

  const size_t i = (size_t)pixel.y * resolution.x + pixel.x;
  const uint tag = (cell.y * 4099 + cell.x) << 8;
  const float lately = frame > 0 && (trail[i] & ~255u) == tag ? (trail[i] & 255) * (1 / 255.0f) : alive;
  trail[i] = tag | (uint)(255 * (dt > 0 ? lately + 0.15f * (alive - lately) : lately));

  const float3 hue = life_hue(point);
  const float3 light = alive * (hue + 0.45f * (1 - lately)) + 0.55f * (1 - alive) * lately * hue * hue;
  screen[i] = (float4)((float3)(0.012f, 0.014f, 0.03f) + shape * (light + 0.02f), 1);
}
