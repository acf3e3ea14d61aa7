// A race, and atomics
//
// Chapter: Working together
//
// Each work-item drops a ball through rows of pegs, and counts it in the bin where it
// lands. Many balls land in one bin, so many work-items write one number. But
// `++bins[bin]` is three steps: read, add, write.
//
// Figure: two work-items add 1 to a bin that holds 7. Time runs to the right.
//
//   A   | (read) . [write] .
//   B   | . (read) . [write]
//   bin | 7 7 8 8
//
// One ball is lost. That is a data race: two work-items use the same memory with
// nothing to put them in order, and at least one writes. Compare DROPPED with COUNTED
// in the picture. A GPU loses nearly all the balls; a CPU loses fewer, and in a small
// run often none, so a right answer proves nothing.
//
// That is why this lesson's check also runs your kernel in Oclgrind, a simulated device
// that watches every access and names the lines that race. "Check for races" does the
// same for any scene.
//
// An atomic function reads, changes and writes an `int` as one step that nobody can
// come between:
//
//   atomic_add(&total, 5);
//
// There are also `atomic_inc(p)`, `atomic_min(p, v)`, `atomic_max(p, v)` and
// `atomic_or(p, v)`. Each returns the value from before. Work-items must queue for a
// busy address, so atomics are slower than plain writes.
//
// Your task: `drop` has two races. Mend both, and keep one ball to a work-item. Two
// atomics in a row are not one step, so the check also lets other work-items come
// between them.
//
// Hint: Look for each place that writes memory which another work-item may be using.
//
// Hint: Between the test of `*record` and the write, another ball may set a better
// record, which is then overwritten. The test and the write must be one step, with no
// plain read before it.
//
// Hint: Use `atomic_inc(&bins[bin]);` and `atomic_max(record, streak);`.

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
//@ check bins against="solutions/12-races-and-atomics.cl"
//@ check record against="solutions/12-races-and-atomics.cl"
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

  // TODO: mend the two races.
  ++bins[bin];
  if (streak > *record) *record = streak;
}
