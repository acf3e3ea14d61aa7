// Ping-pong buffers
//
// Until now no work-item has read what another writes. On this grid each cell looks at
// its neighbours. If cells are updated in place, a work-item sees some neighbours old
// and some already new, depending on who happened to run first. The result changes from
// device to device, and even from run to run.
//
// Work-items in different groups cannot wait for each other. But one launch does finish
// before the next begins. So keep two buffers: read only the old, write only the new,
// and let the host swap them after each launch, which moves no data. The word
// `pingpong` below does that. It supplies a second buffer, `cells_next`, and swaps the
// two after any kernel that writes it.
//
// Figure: the two buffers change roles at each launch.
//
//   launch   | 1 2 3 4
//   buffer A | (read) [write] (read) [write]
//   buffer B | [write] (read) [write] (read)
//
// The rule: each cell holds one of `states` numbers, and the one after the last is 0
// again. A cell moves on to the next number if the cell to its left or right, or above
// or below, already has it. Otherwise it stays. The grid's edges wrap round.
//
// Your task: `evolve` works in place, and looks only to the left. Make it read `cells`,
// write `cells_next`, and look all four ways. Then wait a few seconds for spirals to
// grow out of the noise.
//
// Hint: Add the argument `global int* cells_next`, and make `cells` a
// `global const int*`, so that the compiler stops you from writing it.
//
// Hint: `cells_next` still holds the grid of two frames ago. A cell that stays the same
// must be written too.
//
// Hint: Join four tests with `||`, for x - 1, x + 1, y - 1 and y + 1. End with
// `cells_next[y * columns + x] = moves_on ? next : mine;`.

//@ param int columns = 228 range=1..2000 log "Cells across"
//@ param int rows = 128 range=1..2000 log "Cells down"
//@ param int states = 13 range=2..24 "How many numbers a cell goes through"
//@ buffer int cells[columns, rows] pingpong
//@ setup shuffle group=32,1
//@ run evolve group=8,4
//@ run draw group=32,1

//@ explain columns=9 rows=7 states=3 resolution=8x4
//@ check with columns=61 rows=37 states=5 seed=1
//@ check with columns=1 rows=5 states=2 seed=2 resolution=8x8 sanitize
//@ check with columns=307 rows=211 states=9 seed=3
//@ check with columns=9 rows=7 states=3 resolution=8x4
//@ check cells against="solutions/11-ping-pong.cl" frames=4
//@ check cost evolve stretch=24 "Write no loop over the grid: each work-item looks after its own cell"

#include "lesson_cells.h"  // has the kernels `shuffle` and `draw`

int cell_at(global const int* cells, int x, int y, int columns, int rows) {
  return cells[(y + rows) % rows * columns + (x + columns) % columns];
}

kernel void evolve(global int* cells, int columns, int rows, int states) {
  const int x = get_global_id(0), y = get_global_id(1);
  if (x >= columns || y >= rows) return;
  const int mine = cells[y * columns + x], next = (mine + 1) % states;

  // TODO: look all four ways, and write to the other buffer.
  const bool moves_on = cell_at(cells, x - 1, y, columns, rows) == next;
  if (moves_on) cells[y * columns + x] = next;
}
