// Particles that stand for the pixels of a picture.
#pragma once

#include "lanes.h"

// Particle i's place in the picture: a Fibonacci lattice, which covers it evenly at any count.
void place_in_photo(uintn i, uint count, floatn* across, floatn* down) {
  *across = to_floatn(i * 0x9E3779B9u >> 8) * 0x1p-24f;
  *down = (to_floatn(i) + 0.5f) / count;
}

void home_in_plane(uintn i, uint count, int photo_width, int photo_height, floatn* x, floatn* y) {
  const float aspect = (float)photo_width / photo_height, height = min(1.8f, 3.2f / aspect);
  place_in_photo(i, count, x, y);
  *x = (*x - 0.5f) * height * aspect;
  *y = (0.5f - *y) * height;
}

void tint_from_photo(global uchar4* tint, uint first, uint count, global const uchar4* photo, int photo_width,
                     int photo_height) {
  floatn across, down;
  place_in_photo(first + LANE_INDEX, count, &across, &down);
  for (uint lane = 0; lane < min(count - first, (uint)LANES); ++lane) {
    const int column = min((int)(((float*)&across)[lane] * photo_width), photo_width - 1);
    const int row = min((int)(((float*)&down)[lane] * photo_height), photo_height - 1);
    const float4 shade = convert_float4(photo[(size_t)row * photo_width + column]) / 255;
    tint[first + lane] = convert_uchar4(shade * shade * shade.w * 255 + 0.5f);  // display values to light
  }
}
