// Scan
//
// A scan, or prefix sum, gives each element the total of all up to and including
// itself. It looks hopelessly serial, yet a group can do it in a few rounds. In each,
// every element adds the one a stride before it, if there is one, and then the stride
// doubles.
//
// Figure: a scan of eight. The marked totals are finished.
//
//   start    | [3] 1 4 1 5 9 2 6
//   stride 1 | [3] [4] 5 5 6 14 11 8
//   stride 2 | [3] [4] [8] [9] 11 19 17 22
//   stride 4 | [3] [4] [8] [9] [14] [23] [25] [31]
//
// Scans are everywhere in parallel code. When each work-item has some number of things
// to output, a scan of those numbers tells each where its own go; that is how a GPU
// filters and sorts.
//
// Here it draws a dragon curve. Each step of the path is one unit north, south, east or
// west, and easy to find from its number. But where the path has got to is the sum of
// all the steps so far. Each of four groups follows one dragon, 32 steps at a time, and
// carries the total from one batch to the next.
//
// Your task: finish `group_scan`, which so far adds nothing, so that the dragons are
// mere stumps. Unlike in the reduction, the element that you read is being written by
// its owner in the same round. The check counts the rounds, and how much any one
// work-item does in them. Once the dragons have grown, try other values of `folds`.
//
// Hint: Loop over the strides 1, 2, 4 and so on, while they are less than `GROUP`. Only
// work-items with `me >= stride` have anything to add.
//
// Hint: `totals[me] += totals[me - stride]` is a race. Read into a private variable,
// wait until all have read, write, and wait until all have written: two barriers in
// each round.
//
// Hint: Read with
// `const int2 before = me >= stride ? totals[me - stride] : (int2)(0);`. Then come a
// barrier, `totals[me] += before;` and another barrier.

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
//@ check path against="solutions/16-scan.cl" frames=1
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
  // TODO: turn `totals` into running totals.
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
