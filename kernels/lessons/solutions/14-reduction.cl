// Reduction, solved.
// In each round the lower half of the sums takes in the upper half, so 32 become one in five rounds.

//@ param int rays = 32 range=1..32 "Rays for each pixel"
//@ run draw over=32*width,height group=32,1
//@ show screen size=640,360

//@ explain resolution=3x2 rays=32 seed=1
//@ check with resolution=61x37 rays=29 seed=2
//@ check with resolution=3x2 rays=32 seed=1 sanitize
//@ check with resolution=1x1 rays=1 seed=3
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
  for (int stride = GROUP / 2; stride > 0; stride /= 2) {
    if (me < stride) sums[me] += sums[me + stride];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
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
