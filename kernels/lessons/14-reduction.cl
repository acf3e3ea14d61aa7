// Reduction
//
// Boiling many values down to one, such as their sum or their maximum, is called a
// reduction. A loop in one work-item would leave the others idle, and atomics would
// make them queue. Instead a group folds its values in half, again and again: each in
// the lower half adds the one a stride further on.
//
// Figure: eight values fold into one in three rounds.
//
//   start    | 3 1 4 1 (5) (9) (2) (6)
//   stride 4 | 8 10 (6) (7) . . . .
//   stride 2 | 14 (17) . . . . . .
//   stride 1 | [31] . . . . . . .
//
// A round reads what the last round wrote, so a barrier stands between them. 32 values
// take 5 rounds, and 1024 would take only 10. To reduce a whole buffer, each group
// writes its sum, and a second launch reduces those. Floats added in another order
// round differently, so the check allows for that.
//
// In this picture each pixel has a whole work-group. Each work-item follows one random
// ray of light, and the pixel should be their mean. So far it shows only the first ray,
// which is why it is grainy. Work-items beyond `rays` bring a zero, so the fold need
// not know about them.
//
// Your task: finish `group_sum`, which the whole group calls together. The check counts
// the rounds, and how much any one work-item does in them.
//
// Hint: Loop over the strides `GROUP / 2`, `GROUP / 4` and so on, down to 1. In each
// round only the work-items with `me < stride` add.
//
// Hint: Those that do not add must still come to the barrier. It goes inside the loop,
// but outside the `if`.
//
// Hint: The loop's body is `if (me < stride) sums[me] += sums[me + stride];` and then
// the barrier.

//@ param int rays = 32 range=1..32 "Rays for each pixel"
//@ run draw over=32*width,height group=32,1
//@ show screen size=640,360

//@ explain resolution=3x2 rays=32 seed=1
//@ check with resolution=61x37 rays=29 seed=2
//@ check with resolution=3x2 rays=32 seed=1 sanitize
//@ check with resolution=1x1 rays=1 seed=3
//@ check screen against="solutions/14-reduction.cl" tolerance=0.002 outliers=0.01
//@ check races optional
//@ check cost draw stretch=12 "Share the additions out: no work-item should add up the whole group's values"
//@ check cost draw barriers=14 "Halve the values that are left in each round, so that 32 take 5 rounds"
//@ check cost draw atomics=0 "Fold the values in pairs: atomics make the work-items queue"
//@ check cost draw depth=1000 "Keep the longest work-item short: one ray, and one addition in each of 5 rounds"

#include "lesson_rays.h"

#define GROUP 32  // as in `group=` above

// The sum of every work-item's `mine`. Only work-item 0 needs to get it right.
// Only a kernel may declare local memory, so this function is handed a pointer to some.
float4 group_sum(float4 mine, local float4* sums) {
  const int me = get_local_id(0);
  sums[me] = mine;
  barrier(CLK_LOCAL_MEM_FENCE);
  // TODO: fold `sums` until sums[0] holds the total.
  return me == 0 ? sums[0] : mine;
}

kernel void draw(global float4* screen, int2 resolution, int rays, uint seed) {
  local float4 sums[GROUP];
  const int x = get_group_id(0), y = get_group_id(1), me = get_local_id(0);

  // A ray's fourth lane is 1, so the sum's fourth lane counts the rays.
  const float4 mine = me < rays ? trace_ray(x, y, resolution, me, seed) : (float4)(0);
  const float4 sum = group_sum(mine, sums);
  if (me == 0) screen[y * resolution.x + x] = sum / sum.w;
}
