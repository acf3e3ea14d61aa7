// Scan, solved.
// In each round every total takes in the one a stride before it. All read, all wait, and then all write.

//@ param int steps = 262144 range=1..1048576 log "The length of each dragon"
//@ param int folds = 0 range=0..1023 "Each bit turns one fold of the path the other way"
//@ buffer int2 path[steps, 4]
//@ buffer float2 dots[steps, 4]
//@ buffer uchar4 colors[steps, 4]
//@ view plane center=0,0 height=2.7
//@ run walk over=32,4 group=32,1 cached
//@ show points dots color=colors brightness=0.33
//@ show screen tonemap=filmic

//@ explain steps=32 folds=5 resolution=8x5
//@ check with steps=1009 folds=421
//@ check with steps=37 folds=0 resolution=8x5 sanitize
//@ check with steps=1 folds=1
//@ check with steps=32 folds=5 resolution=8x5
//@ check races optional
//@ check cost walk stretch=16 "Share the additions out: no work-item should add up all that comes before it"
//@ check cost walk barriers=26 "Double the stride in each round, so that 32 values take 5 rounds"
//@ check cost walk atomics=0 "Add in rounds: atomics make the work-items queue"
//@ check cost walk depth=400 "Keep the longest work-item short: one step of the path, and one addition in each of 5 rounds"

#include "lesson_dragon.h"

#define GROUP 32  // as in `group=` above

// The sum of `mine` over this work-item and all before it in the group.
int2 group_scan(int2 mine, local int2* totals) {
  const int me = get_local_id(0);
  totals[me] = mine;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int stride = 1; stride < GROUP; stride *= 2) {
    const int2 before = me >= stride ? totals[me - stride] : (int2)(0);
    barrier(CLK_LOCAL_MEM_FENCE);
    totals[me] += before;
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  return totals[me];
}

kernel void walk(global int2* path, global float2* dots, global uchar4* colors,
                 int steps, int folds) {
  local int2 totals[GROUP];
  local int2 batch_end;
  const int me = get_local_id(0), dragon = get_group_id(1);

  int2 carried = (int2)(0);
  for (int first = 0; first < steps; first += GROUP) {
    const int n = first + me;
    const int2 here = carried + group_scan(dragon_step(n, dragon, folds), totals);
    if (n < steps) {
      path[dragon * steps + n] = here;
      dots[dragon * steps + n] = dragon_dot(here, n, dragon, steps);
      colors[dragon * steps + n] = dragon_color(n, dragon, steps);
    }
    if (me == GROUP - 1) batch_end = here;
    barrier(CLK_LOCAL_MEM_FENCE);
    carried = batch_end;
  }
}
