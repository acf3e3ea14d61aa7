// The paint for a banded planet, and the sky behind it.
#pragma once

#include "lesson_art.h"

// The colour in full sunlight of the spot that faces `normal`.
float3 cloud_color(float3 normal) {
  const float2 map = (float2)(normal.x / (1.6f + normal.z), normal.y + 0.25f * normal.x - 0.12f * normal.z);
  const float latitude = map.y + 0.16f * art_clouds(map * (float2)(9, 7), 4, 1);
  const float3 belt = art_blend(art_rgb(0xC2562E), art_rgb(0xFFE9C4), 0.6f + 0.5f * art_wave(2.4f * latitude));
  return art_blend(belt, art_rgb(0x7FA8C9), 0.15f + 0.2f * art_wave(6.7f * latitude) + 0.3f * map.y * map.y);
}

float3 sky_color(float2 p) {
  return art_rgb(0x070A1E) + art_stars(9 * p, 3) + 0.6f * art_stars(17 * p, 9);
}

// Like art_place, but with a margin round the circle of radius 1.
float2 place_of(int x, int y, int2 resolution) {
  return 1.2f * art_place(x, y, resolution);
}
