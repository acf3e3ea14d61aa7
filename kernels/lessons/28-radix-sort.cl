// One pass of a radix sort
//
// A radix sort, which is usually the quickest on a GPU, compares nothing. It orders the
// keys by their lowest digit, then by the next, and so on. That works only if each pass
// is stable: keys with the same digit must stay in the order that the passes before
// gave them.
//
// A pass is a histogram, a scan and a scatter. Here a digit is two bits, and each
// work-item owns a run of 16 keys that lie side by side.
//
// 1. `tally` counts each digit in the run, and puts the four counts in a table.
// 2. `std.scan` turns that table into `starts`, by an exclusive scan.
// 3. `place` walks through the run in order. Each key goes to the start for its digit,
//    which then moves on by one.
//
// The trick is the order of the table. Before a key must come all the keys with smaller
// digits, from every run, and then those with its own digit from earlier runs. So the
// table has every run's count of zeros first, then every run's count of ones, and so
// on.
//
// Figure: two runs of four digits, the second marked. Its ones start at place 5.
//
//   digits  | 1 0 3 1 (0) (1) (2) (0)
//   tallies | 1 (2) 2 (1) 0 (1) 1 (0)
//   starts  | 0 (1) 3 [5] 6 (6) 7 (8)
//   placed  | 0 (0) (0) 1 1 [1] (2) 3
//
// Tuned sorts give each run to a whole group, so that the reads coalesce, but their
// table is the same.
//
// Each thread in the picture is a key, coloured by its value. The scene runs your pass
// three times, from left to right, and should comb the tangle into a rainbow.
//
// Your task: write `tally` and `place`. The last run may be short. Move each key whole,
// since its higher bits tell the check whether the pass was stable. It also sees that
// each work-item keeps to its own run.
//
// Hint: Both kernels loop i from `run * RUN` up to `min((run + 1) * RUN, count)`, and
// both need a private array with an `int` for each digit.
//
// Hint: A run's entry for a digit is number `digit * runs + run`, in both tables. Write
// all four, even those that are 0.
//
// Hint: In `place`, fill `next[digit]` from `starts`. Then each key goes to
// `keys_next[next[digit_of(key, shift)]++]`.

//@ param int count = 160 range=1..65536 log "How many keys"
//@ param int passes = 3 range=1..4 "How many digits are sorted"
//@ param int stitches = 1500000 cpu=500000 range=1..8000000 log "Dots that draw the threads"
//@ buffer uint keys[count] pingpong
//@ buffer int tallies[(count+15)/16, 4]
//@ buffer int starts[(count+15)/16, 4]
//@ buffer int places[count, passes] clear=frame
//@ buffer float2 dots[stitches]
//@ buffer uchar4 colors[stitches]
//@ view plane center=0,0 height=2
//@ run deal over=count group=32
//@ repeat passes
//@   run tally(runs=tallies.width, shift=2*iteration) over=tallies.width group=32
//@   run std.scan(values=tallies, result=starts)
//@   run place(runs=tallies.width, shift=2*iteration) over=tallies.width group=32
//@   run note_places over=count group=32
//@ end
//@ run weave over=stitches group=32
//@ show points dots color=colors brightness=0.6
//@ show screen tonemap=filmic bloom=0.3

//@ explain count=640 passes=1 stitches=1 seed=1 resolution=8x5
//@ check with count=640 passes=1 stitches=1 seed=1 resolution=8x5
//@ check with count=5003 passes=4 stitches=64 seed=2
//@ check with count=37 passes=1 stitches=1 seed=3 resolution=8x5 sanitize
//@ check with count=1 passes=2 stitches=1 seed=4
//@ check keys against="solutions/28-radix-sort.cl" tolerance=0
//@ check races optional
//@ check cost tally stretch=1..200 depth=2000 "Let each work-item count only its own run"
//@ check cost place stretch=1..400 depth=3000 "Let each work-item move only its own run, to the starts that the scan found"

#include "lesson_braid.h"  // has the kernels `deal`, `note_places` and `weave`

#define RUN 16    // as in the tables' sizes above
#define DIGITS 4  // likewise

int digit_of(uint key, int shift) {
  return (key >> shift) % DIGITS;
}

kernel void tally(global const uint* keys, global int* tallies, int count, int runs,
                  int shift) {
  const int run = get_global_id(0);
  if (run >= runs) return;
  // TODO: count this run's digits into `tallies`. Then mend `place`.
}

kernel void place(global const uint* keys, global const int* starts,
                  global uint* keys_next, int count, int runs, int shift) {
  const int run = get_global_id(0);
  if (run >= runs) return;
  for (int i = run * RUN; i < min((run + 1) * RUN, count); ++i) keys_next[i] = keys[i];
}
