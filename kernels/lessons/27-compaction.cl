// Compaction
//
// To compact a buffer is to keep some of its elements and close the gaps: the rays that
// are still alive, say, or the rows that match a query. The next launch then has no
// idle work-items. A loop would write `kept[total++] = x`. With an atomic for `total`
// that works in parallel too, but the order is left to chance.
//
// To keep the order, each element must know how many are kept before it. That is an
// exclusive scan, and so there are three steps:
//
// 1. Mark each element with 1 if it is to be kept, and with 0 if not.
// 2. Scan the marks. This gives each kept element its place.
// 3. Scatter: each kept element copies itself there.
//
// Figure: keeping the numbers that are above 3.
//
//   values | 3 (7) (4) 1 (5) 2 0 (6)
//   marks  | 0 1 1 0 1 0 0 1
//   places | 0 [0] [1] 2 [2] 3 3 [3]
//   kept   | (7) (4) (5) (6) . . . .
//
// The scan is done for you by `std.scan`, which takes any length. Each group scans its
// part, the groups' totals are scanned in turn, and each group adds the total before
// it.
//
// These beads lie along one curve that winds through the whole picture, and a thread
// joins each kept bead to the next. With all of them kept, it is plain cloth. Keep the
// right ones, in order, and it is embroidery.
//
// Your task: write `mark` and `scatter`. Keep the beads whose worth, which is their
// `z`, is above `level`. Put their number in `total[0]`, and leave the rest of `kept`
// alone. The check sees that each work-item deals with one bead, and uses no atomics.
//
// Hint: `mark` needs one comparison. In `scatter` only a marked bead may write, since
// one that is dropped has the same place as the next that is kept.
//
// Hint: The last bead's place counts all that are kept before it. So its work-item can
// work out the total, whether or not that bead is kept itself.
//
// Hint: `if (marks[i]) kept[places[i]] = beads[i];`, and where `i == count - 1` the
// total is `places[i] + marks[i]`.

//@ param int count = 131072 range=1..524288 log "How many beads"
//@ param int level = 520 range=-1..999 "A bead is kept if it is worth more"
//@ param int stitches = 1500000 cpu=500000 range=1..8000000 log "Dots that draw the thread"
//@ buffer int4 beads[count]
//@ buffer int marks[count] clear=frame
//@ buffer int places[count]
//@ buffer int4 kept[count] clear=frame
//@ buffer int total[1]
//@ buffer float2 dots[stitches]
//@ buffer uchar4 colors[stitches]
//@ view plane center=0,0 height=2.05
//@ setup string_beads group=64
//@ run mark over=count group=64
//@ run std.scan(values=marks, result=places)
//@ run scatter over=count group=64
//@ run sew over=stitches group=64
//@ show points dots color=colors brightness=0.3
//@ show screen tonemap=filmic bloom=0.3

//@ explain count=100 level=20 stitches=1 seed=1 resolution=8x5
//@ check with count=20011 level=300 stitches=64 seed=2
//@ check with count=100 level=20 stitches=1 seed=1 resolution=8x5 sanitize
//@ check with count=1 level=-1 stitches=1 seed=3
//@ check with count=257 level=999 stitches=1 seed=4
//@ check with count=1009 level=3 stitches=1 seed=5
//@ check kept against="solutions/27-compaction.cl" tolerance=0
//@ check total against="solutions/27-compaction.cl" tolerance=0
//@ check races optional
//@ check cost mark stretch=1..12 depth=60 "Let each work-item mark one bead"
//@ check cost scatter stretch=1..20 depth=60 "Let each work-item move one bead, to the place that the scan found for it"
//@ check cost scatter atomics=0 "The scan has already counted the beads: the places and the total need no atomics"

#include "lesson_thread.h"  // has the kernels `string_beads` and `sew`

// TODO: mark the beads that are worth more than `level`, and move only those.
kernel void mark(global const int4* beads, global int* marks, int count, int level) {
  const int i = get_global_id(0);
  if (i >= count) return;
  marks[i] = 1;
}

kernel void scatter(global const int4* beads, global const int* marks,
                    global const int* places, global int4* kept, global int* total,
                    int count) {
  const int i = get_global_id(0);
  if (i >= count) return;
  kept[i] = beads[i];
  if (i == 0) total[0] = count;
}
