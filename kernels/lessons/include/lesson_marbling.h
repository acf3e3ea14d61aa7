// Marbled paper: bands of ink float on water, and combs are drawn through them. Each pixel's point is traced back
// through the strokes, to the band that it came from.
#pragma once

#include "lesson_art.h"

// The direction of each stroke, the comb's teeth to a unit, and how far they drag the ink.
constant float4 marbling_strokes[8] = {{0, 1, 0.38f, 0.26f},       {1, 0, 0.45f, 0.2f},  {0.8f, 0.6f, 0.8f, 0.13f},
                                       {-0.6f, 0.8f, 0.7f, 0.15f}, {0, 1, 4.5f, 0.075f}, {1, 0, 0.9f, 0.2f},
                                       {0.6f, 0.8f, 0.5f, 0.2f},   {0, 1, 0.6f, 0.25f}};

// Where the ink at p was before that stroke.
static inline float2 comb(float2 p, int stroke, float time) {
  const float4 s = marbling_strokes[stroke & 7];
  const float teeth = (p.y * s.x - p.x * s.y) * s.z + (32.3f + 0.37f * stroke + 0.02f * time);
  const float between = fabs(teeth - (int)teeth), arch = 4 * between * (1 - between);
  return p + s.xy * (s.w * (2 * (stroke == 4 ? arch : arch * arch) - 1));
}

kernel void lay(global float2* points, int2 resolution) {
  const int x = get_global_id(0), y = get_global_id(1);
  if (x < resolution.x) points[y * resolution.x + x] = art_place(x, y, resolution);
}

constant uint marbling_inks[16] = {0x10224A, 0x10224A, 0x1C5A86, 0x3FA7B0, 0xF6EBD4, 0x10224A, 0xE9B44C, 0xF6EBD4,
                                   0xD8573C, 0x8E2438, 0x10224A, 0x1C5A86, 0x1C5A86, 0xF6EBD4, 0x3FA7B0, 0x1C5A86};

// The edge between two inks is as wide as a pixel, however far the combs have stretched it.
kernel void draw(global float4* screen, global const float2* points, int2 resolution) {
  const int x = get_global_id(0), y = get_global_id(1), i = y * resolution.x + x;
  if (x >= resolution.x) return;
  const float here = points[i].y, beside = points[i - (x > 0)].y, above = points[y > 0 ? i - resolution.x : i].y;
  const float band = 15 * here + 1024, blur = 15 * (fabs(here - beside) + fabs(here - above)) + 0.02f;
  const int edge = band > 0 && band < 2048 ? (int)(band + 0.5f) : 1;
  const float3 ink = art_blend(art_rgb(marbling_inks[(edge - 1) & 15]), art_rgb(marbling_inks[edge & 15]),
                               0.5f + (band - edge) / (1.3f * blur));
  screen[i] = (float4)(ink, 1);
}
