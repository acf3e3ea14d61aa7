// A histogram for each group
//
// Chapter: Parallel patterns
//
// A handful of patterns make up most parallel programs, and this chapter builds them
// one by one. The first is the histogram: how many pixels are there of each shade?
//
// You could call `atomic_inc(&counts[shade])` for each pixel. But atomics on one
// address take turns, and in a misty picture the whole device would queue at a few
// dozen addresses. The cure is privatisation. Each group counts into bins of its own in
// local memory, where atomics are quick and only its own work-items compete:
//
// 1. Clear the local bins, which start as rubbish.
// 2. Count this group's share of the pixels into them.
// 3. Add each bin to the one in `counts`, which is cleared for you. Other groups are
//    doing the same.
//
// Figure: two groups count 16 pixels, and meet only to add their bins.
//
//   group 0 | (1) (5) (2) (0)
//   group 1 | (0) (4) (3) (1)
//   counts  | [1] [9] [5] [1]
//
// That pays only if a group counts many more pixels than it has bins. So there are few
// groups, and each work-item takes many pixels. In this loop, called a grid-stride
// loop, all the work-items move on together and their reads coalesce:
//
//   for (int i = get_global_id(0); i < count;
//        i += get_global_size(0))
//
// The histogram is used to spread the shades evenly from dark to light, which lifts the
// mist from these mountains.
//
// Your task: write `count_shades`. There are 256 bins and only 64 work-items in a
// group. The check counts the atomics on global memory, and sees that all three steps
// are shared among the work-items.
//
// Hint: Steps 1 and 3 are each a loop in which `bin` starts at `me` and goes up by
// `GROUP`. Each step needs the last to be finished by the whole group.
//
// Hint: Two work-items of a group may meet the same shade, so the local bins need
// atomics too: `atomic_inc(&bins[shades[i]])`.
//
// Hint: In order: the loop that clears, a barrier, the grid-stride loop, a barrier, and
// a loop of `atomic_add(&counts[bin], bins[bin])`.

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
//@ check counts against="solutions/24-histogram.cl" tolerance=0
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
  // TODO: clear `bins`, count into them, and add them to `counts`.
}
