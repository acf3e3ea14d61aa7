// First pixels, solved.
// Each work-item turns its own x and y into fractions of the picture, and paints that one pixel.

//@ run draw

//@ explain resolution=5x7
//@ check with resolution=61x37
//@ check with resolution=1x7 sanitize
//@ check with resolution=5x7
//@ check with resolution=23x64
//@ check cost draw stretch=12 "Write no loop over the picture: each work-item paints its own pixel"

#include "lesson_sunset.h"

kernel void draw(global float4* screen, int2 resolution) {
  const int x = get_global_id(0);
  const int y = get_global_id(1);

  const float across = (float)x / resolution.x;
  const float down = (float)y / resolution.y;

  screen[y * resolution.x + x] = sunset(across, down);
}
