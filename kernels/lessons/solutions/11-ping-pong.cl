// Ping-pong buffers, solved.
// Every work-item reads the old grid and writes the new one, so their order cannot matter.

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
//@ check cost evolve stretch=24 "Write no loop over the grid: each work-item looks after its own cell"

#include "lesson_cells.h"  // has the kernels `shuffle` and `draw`

int cell_at(global const int* cells, int x, int y, int columns, int rows) {
  return cells[(y + rows) % rows * columns + (x + columns) % columns];
}

kernel void evolve(global const int* cells, global int* cells_next, int columns,
                   int rows, int states) {
  const int x = get_global_id(0), y = get_global_id(1);
  if (x >= columns || y >= rows) return;
  const int mine = cells[y * columns + x], next = (mine + 1) % states;

  const bool moves_on = cell_at(cells, x - 1, y, columns, rows) == next ||
                        cell_at(cells, x + 1, y, columns, rows) == next ||
                        cell_at(cells, x, y - 1, columns, rows) == next ||
                        cell_at(cells, x, y + 1, columns, rows) == next;
  cells_next[y * columns + x] = moves_on ? next : mine;
}
