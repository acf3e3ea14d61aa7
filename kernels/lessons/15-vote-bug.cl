// Find the bug: a vote that hangs, sometimes
//
// Water floods a maze. The spring has the highest level, and every other open cell is
// one lower than its highest neighbour. Each work-group copies a tile of 8 by 4 cells
// into local memory, and lets the water spread there, round after round, until nothing
// changes.
//
// The loop has barriers in it, so the whole group must agree on when to stop. They
// vote:
//
// 1. One work-item clears a flag.
// 2. Any whose cell has changed raises it.
// 3. All read it, and go round again if it is up.
//
// ArrayFire's flood fill had a vote like this one. It passed its tests on some devices
// and looped for ever on others, and the same mistake later had to be mended a second
// time. Your picture may well look perfect, since a race can go the right way a million
// times.
//
// Your task: find the bug by reading, if you can, and then see whether the check
// agrees. Cut the code into stretches from one barrier to the next. Within a stretch,
// any work-item may be at any point. Does one write what another reads? A single line
// mends it. Keep the vote: the check counts barriers, to see that a tile stops once its
// water is still.
//
// Hint: One stretch runs off the bottom of the loop, and in again at the top.
//
// Hint: Work-item 0 reads the flag, hurries into the next round, and clears it. A
// slower one only now reads it, sees 0, and leaves the loop. The others wait at a
// barrier to which it will never come.
//
// Hint: A vote needs a barrier after the result has been read, as well as before.

//@ param int columns = 95 range=1..1000 log "Cells across"
//@ param int rows = 55 range=1..1000 log "Cells down"
//@ buffer int levels[columns, rows] pingpong
//@ run flood group=8,4
//@ run draw group=32,1

//@ explain columns=8 rows=12 seed=1 resolution=8x5
//@ check with columns=43 rows=29 seed=3
//@ check with columns=7 rows=5 seed=1 resolution=8x5 sanitize
//@ check with columns=1 rows=1 seed=2
//@ check with columns=8 rows=12 seed=1 resolution=8x5
//@ check levels against="solutions/15-vote-bug.cl" frames=3
//@ check races
//@ check cost flood barriers=16 "Keep the vote: a group should stop as soon as a round changes nothing"
//@ check cost flood stretch=48 "Let each work-item look after its own cell of the tile"

#include "lesson_maze.h"  // has the kernel `draw`

kernel void flood(global const int* levels, global int* levels_next, int columns,
                  int rows, uint seed) {
  local int tile[4][8];
  local int anyone_changed;
  const int x = get_global_id(0), y = get_global_id(1);
  const int i = get_local_id(0), j = get_local_id(1);
  const bool open = is_open(x, y, columns, rows, seed);
  int mine = open ? level_from_last_frame(levels, x, y, columns, rows) : 0;

  // TODO: find the race. The limit of 32 rounds only keeps it from hanging.
  bool again = true;
  for (int turn = 0; again && turn < 32; ++turn) {
    tile[j][i] = mine;
    if (i == 0 && j == 0) anyone_changed = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    const int beside = max(tile[j][max(i - 1, 0)], tile[j][min(i + 1, 7)]);
    const int above_or_below = max(tile[max(j - 1, 0)][i], tile[min(j + 1, 3)][i]);
    const int offered = max(beside, above_or_below) - 1;
    if (open && offered > mine) {
      mine = offered;
      atomic_or(&anyone_changed, 1);
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    again = anyone_changed;
  }

  if (x < columns && y < rows) levels_next[y * columns + x] = mine;
}
