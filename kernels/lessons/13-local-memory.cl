// Local memory and barriers
//
// This is what work-groups are for. An array declared `local`, at the top level of a
// kernel, exists once for each group, and all of the group's work-items see it. On a
// GPU it lies on the chip, and is many times quicker than global memory. It is small,
// starts as rubbish, and is gone when the group ends.
//
// To read what another work-item wrote, you must know that it has written. At
//
//   barrier(CLK_LOCAL_MEM_FENCE);
//
// each work-item waits until its whole group has arrived, and then sees all that they
// wrote to local memory. Without it, there is a race. The one rule: all of a group must
// reach the same barrier, or none. So a barrier never stands inside an `if` that only
// some enter, or after a `return` that only some take. Break the rule and a GPU may
// wait for ever.
//
// To shade these islands, a pixel needs the slope: the height at x + 1, less its own.
// `terrain` is costly, and the work-item next door is working out that very height. By
// sharing, a group of 32 needs 33 calls rather than 64. The extra one, just beyond the
// group's edge, is called the halo.
//
// Figure: a group of 8. Work-item 7 reads the halo, which is no work-item's own.
//
//   work-item | 0 1 2 3 4 5 6 7 .
//   writes    | h0 h1 h2 h3 h4 h5 h6 h7 [h8]
//   reads     | h1 h2 h3 h4 h5 h6 h7 [h8] .
//
// Your task: have each work-item put its height in `heights`, and the last one the halo
// too. Wait, and then read the slope from there. Mind the guard. The check counts your
// arithmetic, to see that the calls were saved.
//
// Hint: Work-item `me` writes `heights[me]` and reads `heights[me + 1]`. The one for
// which `me == GROUP - 1` also writes `heights[GROUP]`, with the terrain at x + 1.
//
// Hint: The spare work-items must reach the barrier too, and the first of them has a
// height that the last pixel needs. Move the guard down, so that it protects only the
// write to `screen`.
//
// Hint: In order: write `heights[me]`; write the halo inside an `if`; the barrier,
// outside it; the guard; `slope = heights[me + 1] - mine`.

//@ run draw group=32,1

//@ explain resolution=64x1
//@ check with resolution=97x55 seed=3
//@ check with resolution=37x3 seed=1 sanitize
//@ check with resolution=1x5 seed=2
//@ check with resolution=64x1
//@ check screen against="solutions/13-local-memory.cl" tolerance=0.005
//@ check races optional
//@ check cost draw operations=85000 "Call terrain once in each work-item, and once more for the halo: the neighbour's height comes from local memory"
//@ check cost draw local_reads=32..1024 "Read the neighbour's height from local memory"
//@ check cost draw stretch=12 "Let each work-item store its own height: none should fill the whole array"

#include "lesson_islands.h"

#define GROUP 32  // as in `group=` above

kernel void draw(global float4* screen, int2 resolution, uint seed) {
  local float heights[GROUP + 1];
  const int x = get_global_id(0), y = get_global_id(1), me = get_local_id(0);
  if (x >= resolution.x) return;
  const float mine = terrain(x, y, resolution, seed);

  // TODO: share the heights, and find the slope.
  const float slope = 0;

  screen[y * resolution.x + x] = map_color(mine, slope, resolution);
}
