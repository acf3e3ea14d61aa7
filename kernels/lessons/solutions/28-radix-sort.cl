// One pass of a radix sort, solved.
// The table lists the counts digit by digit, so its scan tells each run where its keys
// of each digit start.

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
  int seen[DIGITS] = {0};
  for (int i = run * RUN; i < min((run + 1) * RUN, count); ++i)
    ++seen[digit_of(keys[i], shift)];
  for (int digit = 0; digit < DIGITS; ++digit)
    tallies[digit * runs + run] = seen[digit];
}

kernel void place(global const uint* keys, global const int* starts,
                  global uint* keys_next, int count, int runs, int shift) {
  const int run = get_global_id(0);
  if (run >= runs) return;
  int next[DIGITS];
  for (int digit = 0; digit < DIGITS; ++digit) next[digit] = starts[digit * runs + run];
  for (int i = run * RUN; i < min((run + 1) * RUN, count); ++i) {
    const uint key = keys[i];
    keys_next[next[digit_of(key, shift)]++] = key;
  }
}
