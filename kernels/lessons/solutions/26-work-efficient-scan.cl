// The work-efficient scan, solved.
// One sweep builds a tree of partial sums, and another hands each branch the sum of all
// before it.

//@ param int rays = 4096 cpu=1536 range=1..8192 log "How many rays leave the sun"
//@ param float2 sun = 0.35,0.42 range=-1..1 "Where the sun stands"
//@ buffer int density[256, rays]
//@ buffer int shade[256, rays]
//@ run gather_clouds group=32,1 cached
//@ run scan_rays over=256*rays group=256 cached
//@ run draw group=32,1
//@ show screen tonemap=filmic bloom=0.3

//@ explain rays=1 seed=1 resolution=4x3
//@ check with rays=37 sun=-0.5,0.1 seed=2 resolution=31x17
//@ check with rays=1 seed=1 resolution=4x3 sanitize
//@ check races optional unwritten
//@ check cost scan_rays local_writes=256..1500 local_reads=2000 "Sweep up and then down, touching only the pairs of each round"
//@ check cost scan_rays stretch=14 "Share each round out: a work-item has at most one pair"
//@ check cost scan_rays barriers=12..40 "Each sweep has one round for each stride: eight on the way up, and eight on the way down"
//@ check cost scan_rays reads=600 writes=600 atomics=0 "Make the sums in local memory, with no atomics"

#include "lesson_sunbeams.h"  // has the kernels `gather_clouds` and `draw`

#define GROUP 256  // as in `group=` above

kernel void scan_rays(global const int* density, global int* shade) {
  local int sums[GROUP];
  const int me = get_local_id(0);
  sums[me] = density[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);

  for (int stride = 1; stride < GROUP; stride *= 2) {
    const int right = (me + 1) * 2 * stride - 1;
    if (right < GROUP) sums[right] += sums[right - stride];
    barrier(CLK_LOCAL_MEM_FENCE);
  }

  if (me == 0) sums[GROUP - 1] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  for (int stride = GROUP / 2; stride > 0; stride /= 2) {
    const int right = (me + 1) * 2 * stride - 1;
    if (right < GROUP) {
      const int left_sum = sums[right - stride];
      sums[right - stride] = sums[right];
      sums[right] += left_sum;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }

  shade[get_global_id(0)] = sums[me];
}
