// Colours and cheap curves for the lessons' pictures. The prefix keeps them clear of a student's own names.
#pragma once

#include "hash.h"

static inline float3 art_rgb(uint hex) {
  return (float3)(hex >> 16, hex >> 8 & 255, hex & 255) * (1 / 255.0f);
}

// From 0 to 1 and no further, with no corner at either end.
static inline float art_ease(float t) {
  t = t < 0 ? 0 : t > 1 ? 1 : t;
  return t * t * (3 - 2 * t);
}

static inline float3 art_blend(float3 from, float3 to, float t) {
  return from + (to - from) * art_ease(t);
}

// Close to a cosine of so many turns, and far quicker to compile and to run.
static inline float art_wave(float turns) {
  const float slope = fabs(2 * (turns - floor(turns)) - 1);
  return slope * slope * (6 - 4 * slope) - 1;
}

// A wheel of colours, once round for each whole turn.
static inline float3 art_hue(float turns) {
  return (float3)(0.58f, 0.5f, 0.56f) +
         (float3)(0.4f * art_wave(turns), 0.34f * art_wave(turns - 0.2f), 0.34f * art_wave(turns - 0.47f));
}

// From night through purple and orange to cream, as t goes from 0 to 1.
static inline float3 art_glow(float t) {
  float3 color = art_blend(art_rgb(0x0B1030), art_rgb(0x5B2A86), 2.6f * t);
  color = art_blend(color, art_rgb(0xF0566A), 2.2f * t - 0.45f);
  color = art_blend(color, art_rgb(0xFFB14E), 2.6f * t - 1.25f);
  return art_blend(color, art_rgb(0xFFF6DC), 3.5f * t - 2.5f);
}

// From 0 to 1, and always the same for one cell.
static inline float art_luck(int x, int y, uint seed) {
  return unit_float(hash(x * 0x9E3779B9u + y * 0x85EBCA6Bu + seed * 0xC2B2AE35u));
}

// Hills between 0 and 1, about one unit wide.
static inline float art_noise(float2 p, uint seed) {
  const float left = floor(p.x), top = floor(p.y), u = art_ease(p.x - left), v = art_ease(p.y - top);
  const int x = left, y = top;
  return (1 - v) * ((1 - u) * art_luck(x, y, seed) + u * art_luck(x + 1, y, seed)) +
         v * ((1 - u) * art_luck(x, y + 1, seed) + u * art_luck(x + 1, y + 1, seed));
}

// Hills upon hills, each layer half as wide and half as high, and turned to hide the grid.
static inline float art_clouds(float2 p, int layers, uint seed) {
  float sum = 0, weight = 0.5f;
  for (int layer = 0; layer < layers; ++layer, weight *= 0.5f) {
    sum += weight * art_noise(p, seed + layer);
    p = (float2)(1.6f * p.x - 1.2f * p.y, 1.2f * p.x + 1.6f * p.y);
  }
  return sum + weight;
}

// The light of the stars at p, of which there is at most one to a unit square.
static inline float art_stars(float2 p, uint seed) {
  const int x = floor(p.x), y = floor(p.y);
  const float2 gap = p - (float2)(x + art_luck(x, y, seed + 1) * 0.6f, y + art_luck(x, y, seed + 2) * 0.6f) - 0.2f;
  const float luck = art_luck(x, y, seed);
  return luck * luck * luck * art_ease(1 - 220 * (gap.x * gap.x + gap.y * gap.y));
}

// A pixel's centre, measured from the middle of the picture. y runs from -1 at the bottom to 1 at the top.
static inline float2 art_place(int x, int y, int2 resolution) {
  return (float2)(2 * x + 1 - resolution.x, resolution.y - 2 * y - 1) / resolution.y;
}
