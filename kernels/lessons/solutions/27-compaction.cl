// Compaction, solved.
// The exclusive scan of the marks is the place of each bead that is kept.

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
//@ check races optional
//@ check cost mark stretch=1..12 depth=60 "Let each work-item mark one bead"
//@ check cost scatter stretch=1..20 depth=60 "Let each work-item move one bead, to the place that the scan found for it"
//@ check cost scatter atomics=0 "The scan has already counted the beads: the places and the total need no atomics"

#include "lesson_thread.h"  // has the kernels `string_beads` and `sew`

kernel void mark(global const int4* beads, global int* marks, int count, int level) {
  const int i = get_global_id(0);
  if (i >= count) return;
  marks[i] = beads[i].z > level ? 1 : 0;
}

kernel void scatter(global const int4* beads, global const int* marks,
                    global const int* places, global int4* kept, global int* total,
                    int count) {
  const int i = get_global_id(0);
  if (i >= count) return;
  if (marks[i]) kept[places[i]] = beads[i];
  if (i == count - 1) total[0] = places[i] + marks[i];
}
