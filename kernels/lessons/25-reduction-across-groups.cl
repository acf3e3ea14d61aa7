// Reduction across groups
//
// You have reduced the values of one group. A whole buffer needs many groups, and no
// barrier reaches from one to another. Nor can you build one: a device may not start
// the last group until the first has ended, so a group that waits for another may wait
// for ever. What does wait for all the groups is the end of the launch.
//
// So launch twice. In the first, each group reduces its share and writes one partial
// result. In the second, a single group reduces those. One kernel serves for both, and
// the `run` lines below hand it different buffers:
//
// 1. Each work-item merges its share of `boxes` in a private variable, with a
//    grid-stride loop.
// 2. The group folds these in local memory, halving them in each round.
// 3. One work-item writes the result to its group's place in `merged`.
//
// Figure: the greatest of twelve numbers, by three groups and then by one.
//
//   values   | (3) (1) (4) (1) 5 9 2 6 (5) (3) (5) (8)
//   launch 1 | (4) . . . 9 . . . (8) . . .
//   launch 2 | [9] . . . . . . . . . . .
//
// Any operation will do if neither order nor grouping matters to it. It also needs an
// identity, a value that changes nothing, for a work-item that has no share. For a sum
// that is 0. Here the operation is `merge`, which gives the box round two boxes.
//
// This rosette drifts and swells, and only its bounding box can tell the camera where
// to look.
//
// Your task: write `reduce`, for any `count` and any number of groups. The check sees
// that each box is read once, that all the groups share the reading, and that the fold
// takes few rounds and no atomics.
//
// Hint: The identity is not a box of zeros, which would drag the origin into every
// result. What is never less than a left edge, and never more than a right one?
//
// Hint: Start from `(float4)(INFINITY, INFINITY, -INFINITY, -INFINITY)`. Loop i from
// `get_global_id(0)` up to `count`, in steps of `get_global_size(0)`. Then store in
// `folded[me]`, and wait.
//
// Hint: Fold as in the lesson on reduction, with `merge` in place of `+`. At the end,
// work-item 0 writes `folded[0]` to `merged[get_group_id(0)]`.

//@ param int count = 2000000 cpu=300000 range=1..16000000 log "How many points"
//@ param int groups = 256 cpu=64 range=1..1024 log "Work-groups in the first launch"
//@ buffer float4 points[count]
//@ buffer float4 partial[groups]
//@ buffer float4 bounds[1]
//@ buffer float2 dots[count]
//@ buffer uchar4 colors[count]
//@ view plane center=0,0 height=2.15
//@ run engrave group=64
//@ run reduce(boxes=points, merged=partial) over=64*groups group=64
//@ run reduce(boxes=partial, merged=bounds, count=groups) over=64 group=64
//@ run fit over=count group=64
//@ show points dots color=colors brightness=0.16
//@ show screen tonemap=filmic bloom=0.3

//@ explain count=2000 groups=8 seed=1 resolution=8x5
//@ check with count=20011 groups=331 seed=2
//@ check with count=70 groups=3 seed=3 resolution=8x5 sanitize
//@ check with count=2000 groups=8 seed=1 resolution=8x5
//@ check with count=1 groups=2 seed=4
//@ check with count=191 groups=1 seed=5
//@ check bounds against="solutions/25-reduction-across-groups.cl" tolerance=0.000001
//@ check races optional unwritten
//@ check cost reduce reads=2000..8500 "Read every box, and let only one work-item read it"
//@ check cost reduce stretch=28 "Share the boxes among all the work-items of all the groups, and let no work-item fold the group's alone"
//@ check cost reduce barriers=34 atomics=0 "Fold in half in each round, so that 64 boxes take 6 rounds and none of them queue"

#include "lesson_guilloche.h"  // has the kernels `engrave` and `fit`

#define GROUP 64  // as in `group=` above

// A box is its left, bottom, right and top. A point is a box of no size.
float4 merge(float4 a, float4 b) {
  return (float4)(fmin(a.xy, b.xy), fmax(a.zw, b.zw));
}

kernel void reduce(global const float4* boxes, global float4* merged, int count) {
  local float4 folded[GROUP];
  const int me = get_local_id(0);
  // TODO: merge this group's share of `boxes`, and write the result to `merged`.
}
