// The picture of the smoke. It is lit once a cell, and the pixels only interpolate.
#pragma once

#include "enlarge.h"
#include "grid.h"

// A lamp stands above and to the left. Smoke that has more smoke on that side lies in shade, and an edge that has less
// catches the light.
kernel void illuminate(global float4* colors, global const float4* smoke, int side, float4 left, float4 middle,
                       float4 right, float shadows, float embers) {
  const int x = get_global_id(0), y = get_global_id(1);
  const Grid fine = grid_of(side, 2);
  const float4 own = smoke[cell(fine, x, y)];
  const int r = cells_in(fine, 0.003f);
  const float density = own.x, heat = own.z, near = smoke[cell(fine, x - r, y - r)].x;
  const float far = smoke[cell(fine, x - 2 * r, y - 3 * r)].x + smoke[cell(fine, x - 4 * r, y - 5 * r)].x;
  const float shade = 1 + 0.4f * shadows * (near + far);
  const float edge = shadows * (density - near) * (0.003f * fine.per_unit / r) / (density + 0.1f);
  const float lit = 4.0f / shade * max(0.3f, 1 + 0.65f * edge);

  // Hues blend along the run of the three colours, so that no mixture is grey.
  const float t = min(2 * own.y / (density + 1e-6f) - 1, 1.0f), pushed = t * (1.4f - 0.4f * t * t);
  const float4 tint = middle + fabs(pushed) * ((t < 0 ? left : right) - middle);
  const float scattered = lit * density * (density + 0.02f) / (density + 0.25f);
  const float burning = 5 * embers * density * heat * heat * heat;
  const float shine = scattered + burning;

  // Thin smoke scatters mostly blue light, and bright smoke burns out to white. Squaring turns sRGB into light.
  const float thin = 0.4f / (0.4f + shine);
  const float4 color = tint * tint * (1 - thin * (float4)(0.45f, 1, 0.2f, 0)) + thin * (float4)(0, 0.025f, 0.14f, 0);
  const float4 wall = (float4)(0.0003f, 0.0004f, 0.0015f, 0);
  colors[y * (fine.columns + 1) + x] = tone_mapped(wall + shine * (color + 0.02f * shine));
}
