// The privatised histogram, solved.
// A group counts in local memory, and then makes at most one global atomic for each
// bin.

//@ param int columns = 1920 cpu=960 range=1..4096 log "The picture's width"
//@ param int rows = 1080 cpu=540 range=1..4096 log "The picture's height"
//@ param int groups = 256 cpu=16 range=1..1024 log "How many work-groups count"
//@ buffer uchar shades[columns, rows]
//@ buffer uint counts[256] clear=frame
//@ buffer float2 curve[256]
//@ setup paint group=32,1
//@ run count_shades(count=columns*rows) over=64*groups group=64
//@ run equalise over=1 group=1
//@ run draw group=32,1

//@ explain columns=64 rows=48 groups=4 seed=1 resolution=8x5
//@ check with columns=211 rows=97 groups=7 seed=3
//@ check with columns=23 rows=9 groups=2 seed=2 resolution=8x5 sanitize
//@ check with columns=64 rows=48 groups=4 seed=1 resolution=8x5
//@ check with columns=1 rows=1 groups=3 seed=4
//@ check with columns=2 rows=1500 groups=1 seed=5
//@ check races optional unwritten order
//@ check cost count_shades global_atomics=1..1100 "Count in local memory: a group needs at most one global atomic for each bin"
//@ check cost count_shades stretch=80 depth=600 "Share out the clearing, the counting and the adding among all the work-items of all the groups"
//@ check cost count_shades reads=6500 local_reads=12000 "Look at each pixel once, and go straight to its bin"

#include "lesson_mist.h"  // has the kernels `paint`, `equalise` and `draw`

#define GROUP 64  // as in `group=` above
#define BINS 256

kernel void count_shades(global const uchar* shades, global uint* counts, int count) {
  local uint bins[BINS];
  const int me = get_local_id(0);

  for (int bin = me; bin < BINS; bin += GROUP) bins[bin] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  for (int i = get_global_id(0); i < count; i += get_global_size(0))
    atomic_inc(&bins[shades[i]]);
  barrier(CLK_LOCAL_MEM_FENCE);  // until all have counted

  for (int bin = me; bin < BINS; bin += GROUP) {
    if (bins[bin] > 0) atomic_add(&counts[bin], bins[bin]);
  }
}
