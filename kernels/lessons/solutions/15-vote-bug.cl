// The vote that lacked a barrier, solved.
// Nobody may clear the flag for the next round until everybody has read it in this one.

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
    barrier(CLK_LOCAL_MEM_FENCE);
  }

  if (x < columns && y < rows) levels_next[y * columns + x] = mine;
}
