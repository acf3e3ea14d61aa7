// A map of islands, lit from the left.
#pragma once

#include "lesson_art.h"

// The sea is at 0. Any x and y will do, inside the picture or not.
float terrain(int x, int y, int2 resolution, uint seed) {
  return art_clouds(1.5f * art_place(x, y, resolution), 7, seed + 4) - 0.48f;
}

// `slope` is how far the ground rises from this pixel to the next on its right.
float4 map_color(float height, float slope, int2 resolution) {
  const float3 sea = art_blend(art_rgb(0x0A2A52), art_rgb(0x3FB8C4), 1 + 6 * height);
  float3 land = art_blend(art_rgb(0xE8D8A0), art_rgb(0x5C9448), 35 * height);
  land = art_blend(land, art_rgb(0x96805E), 9 * height - 0.7f);
  land = art_blend(land, art_rgb(0xF4F4F8), 14 * height - 3.1f);
  const float rise = 0.4f * slope * resolution.y, shade = rise / (1 + fabs(rise));
  return (float4)(art_blend(sea * (1 + 0.15f * shade), land * (0.85f + 0.75f * shade), 200 * height + 0.5f), 1);
}
