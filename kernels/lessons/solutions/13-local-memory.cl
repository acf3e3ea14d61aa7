// Local memory and barriers, solved.
// Everyone writes a height, everyone waits, and only then does anyone read a neighbour's.

//@ run draw group=32,1

//@ explain resolution=64x1
//@ check with resolution=97x55 seed=3
//@ check with resolution=37x3 seed=1 sanitize
//@ check with resolution=1x5 seed=2
//@ check with resolution=64x1
//@ check races optional
//@ check cost draw operations=85000 "Call terrain once in each work-item, and once more for the halo: the neighbour's height comes from local memory"
//@ check cost draw local_reads=32..1024 "Read the neighbour's height from local memory"
//@ check cost draw stretch=12 "Let each work-item store its own height: none should fill the whole array"

#include "lesson_islands.h"

#define GROUP 32  // as in `group=` above

kernel void draw(global float4* screen, int2 resolution, uint seed) {
  local float heights[GROUP + 1];
  const int x = get_global_id(0), y = get_global_id(1), me = get_local_id(0);
  const float mine = terrain(x, y, resolution, seed);

  heights[me] = mine;
  if (me == GROUP - 1) heights[GROUP] = terrain(x + 1, y, resolution, seed);
  barrier(CLK_LOCAL_MEM_FENCE);

  if (x >= resolution.x) return;
  const float slope = heights[me + 1] - mine;
  screen[y * resolution.x + x] = map_color(mine, slope, resolution);
}
