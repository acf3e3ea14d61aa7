// A race, and atomics, solved.
// Each change to a shared number is one indivisible step, so none is lost.

//@ param int balls = 200000 range=1..10000000 log "Balls in each frame"
//@ param int pegs = 20 range=1..30 "Rows of pegs"
//@ buffer int bins[pegs + 1] clear=frame
//@ buffer int record[1] clear=frame
//@ run drop over=balls group=32
//@ run draw group=32,1

//@ explain balls=67 pegs=5 seed=1 resolution=8x5
//@ check with balls=67 pegs=5 seed=1 resolution=8x5 sanitize
//@ check with balls=1 pegs=12 seed=2
//@ check with balls=100003 pegs=29 seed=3
//@ check races order
//@ check cost drop stretch=24 "Keep one ball to a work-item, and let atomics settle who goes first"

#include "lesson_pegs.h"  // has the kernel `draw`

// `clear=frame` above zeroes both buffers before each frame. `frame` counts the frames.
kernel void drop(global int* bins, global int* record, int balls, int pegs, uint seed,
                 uint frame) {
  const int ball = get_global_id(0);
  if (ball >= balls) return;
  // A bit for each row of pegs: 1 is a bounce to the right.
  const uint bounces = random_bounces(ball, pegs, seed, frame);
  const int bin = popcount(bounces);           // how many bits are 1
  const int streak = longest_streak(bounces);  // the most of them in a row

  atomic_inc(&bins[bin]);
  atomic_max(record, streak);
}
