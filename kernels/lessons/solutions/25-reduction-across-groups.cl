// Reduction across groups, solved.
// Each group leaves one box, and a second launch of the same kernel merges those.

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

  float4 mine = (float4)(INFINITY, INFINITY, -INFINITY, -INFINITY);
  for (int i = get_global_id(0); i < count; i += get_global_size(0))
    mine = merge(mine, boxes[i]);
  folded[me] = mine;
  barrier(CLK_LOCAL_MEM_FENCE);

  for (int stride = GROUP / 2; stride > 0; stride /= 2) {
    if (me < stride) folded[me] = merge(folded[me], folded[me + stride]);
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (me == 0) merged[get_group_id(0)] = folded[0];
}
