// Mountains in mist, all in a narrow band of shades, and the histogram equalisation that spreads those out.
#pragma once

#include "lesson_art.h"
#include "lesson_sampling.h"

kernel void paint(global uchar* shades, int columns, int rows, uint seed) {
  const int x = get_global_id(0), y = get_global_id(1);
  if (x >= columns) return;
  const float u = (x - 0.5f * columns) / rows, v = (y + 0.5f) / rows;
  const float sun = length((float2)(u - 0.3f, v - 0.25f));
  float shade = 0.97f - 0.3f * sqrt(sun) + 0.1f * art_ease((0.06f - sun) * 250);
  for (int ridge = 5; ridge >= 0; --ridge) {
    const float foot = 0.47f + 0.095f * ridge;
    if (v < foot - 0.24f) continue;
    float top = foot, size = 0.11f, along = u * (1.3f - 0.13f * ridge) + 0.41f * ridge + 0.13f * (seed % 64);
    for (int layer = 0; v < foot && layer < 6; ++layer, size *= 0.48f, along = 2.17f * along + 0.3f)
      top -= size * fabs(2 * (along - floor(along)) - 1);
    if (v < top) continue;
    shade = 0.57f - 0.11f * ridge + 0.19f * art_ease((v - foot + 0.17f) * 3.6f) - 0.05f * sun;
    break;
  }
  // The very edge, which is not drawn, has shades of every kind, so that all the bins are put to the test.
  const uint luck = hash(x + hash(y + hash(seed)));
  const bool edge = x < 2 || y * columns + x < 64;
  shades[y * columns + x] = edge ? luck >> 24 : (uint)(96 + 72 * shade + 1.5f * unit_float(luck));
}

// For each shade: the share of the pixels that are darker, and its count against the greatest.
kernel void equalise(global const uint* counts, global float2* curve) {
  float total = 0, most = 1, darker = 0;
  for (int shade = 0; shade < 256; ++shade) total += counts[shade], most = max(most, (float)counts[shade]);
  for (int shade = 0; shade < 256; ++shade) {
    const float count = counts[shade];
    curve[shade] = (float2)(total > 0 ? (darker + 0.5f * count) / total : shade / 255.0f, count / most);
    darker += count;
  }
}

static inline float3 mist_color(float t) {
  float3 color = mix(art_rgb(0x081428), art_rgb(0x2C5078), min(t / 0.3f, 1.0f));
  color = mix(color, art_rgb(0xB88498), clamp((t - 0.3f) / 0.3f, 0.0f, 1.0f));
  color = mix(color, art_rgb(0xFFBC90), clamp((t - 0.6f) / 0.28f, 0.0f, 1.0f));
  return mix(color, art_rgb(0xFFF8E0), max((t - 0.88f) / 0.12f, 0.0f));
}

// The histogram stands in the bottom left corner.
kernel void draw(global float4* screen, global const uchar* shades, global const float2* curve, int2 resolution,
                 int columns, int rows) {
  const int x = get_global_id(0), y = get_global_id(1);
  if (x >= resolution.x) return;
  const float2 p = 0.99f * sampling_cover(x, y, resolution, columns, rows) + 0.008f * (float2)(columns, rows);
  float3 color = mist_color(curve[shades[min((int)p.y, rows - 1) * columns + min((int)p.x, columns - 1)]].x);
  const float shade = ((float)x / resolution.x - 0.03f) / 0.4f * 256, up = (0.96f - (float)y / resolution.y) / 0.15f;
  if (shade >= 0 && shade < 256 && up > -0.02f && up < curve[(int)shade].y) color = mix(color, art_rgb(0xFFE8C8), 0.8f);
  screen[y * resolution.x + x] = (float4)(color, 1);
}
