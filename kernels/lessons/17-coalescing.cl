// Coalescing
//
// Chapter: Speed
//
// A time depends on the device, and on what else it is doing. So the lessons on speed
// go by counts of what a GPU would have to do, which are the same on every machine.
// Press F8, or run `kernelscope explain` on your file, to see them line by line.
//
// Many kernels spend their time waiting for memory. A GPU runs 32 work-items in step,
// as a warp, and fetches what they ask for in sectors of 32 bytes, never less. If the
// warp wants 32 neighbouring words, 4 sectors serve it: its accesses coalesce. If the
// words are a row apart, each costs a sector, and seven eighths of it are wasted. A
// CPU's cache rewards the same habit.
//
// Figure: the sectors that eight neighbours touch, in a picture 64 words wide.
//
//   along a row   | [0] [0] [0] [0] [0] [0] [0] [0]
//   down a column | (0) (8) (16) (24) (32) (40) (48) (56)
//
// So let `get_global_id(0)` run along a row. But a transpose, which swaps x and y,
// seems to leave no choice: `transpose_plain` reads along rows, and therefore writes
// down columns, at 32 sectors a time.
//
// The way out is to turn the data in local memory, which has no sectors:
//
// 1. A group copies a tile of 16 by 16 there, row by row.
// 2. It waits until the tile is whole.
// 3. It writes the transposed tile, also row by row, taking each row from a column of
//    the tile.
//
// The tile has one spare column, because a GPU's local memory is split into banks that
// each serve one work-item at a time, and this spreads a column over them.
//
// Your task: write the second half of `transpose_tiled`, so that a warp's write takes 4
// sectors, as its read does. The check counts them. It also times your kernel against
// the plain one, for your interest only. Tick `plain` to compare the two yourself.
//
// Hint: `turned` is `rows` wide and `columns` high. The tile that came from column
// `left` and row `top` goes to column `top` and row `left`.
//
// Hint: Loop over k as the first half does. Work-item `me` writes column `top + me` of
// row `left + k`, so that neighbours write side by side. Guard both. And may you read
// the tile yet?
//
// Hint: After a barrier, the loop's body is
//
//   if (top + me < rows && left + k < columns)
//     turned[(left + k) * rows + top + me] = tile[me][k];

//@ param int columns = 4096 cpu=2048 range=1..8192 log "The picture's width"
//@ param int rows = 4096 cpu=2048 range=1..8192 log "The picture's height"
//@ param bool plain = false "Use the plain kernel"
//@ buffer uint picture[columns, rows]
//@ buffer uint turned[rows, columns] clear=change
//@ setup paint group=32,1
//@ run transpose_plain if=plain over=columns,rows group=32,1
//@ run transpose_tiled if=!plain over=columns,(rows+15)/16*2 group=16,2
//@ run draw group=32,1

//@ explain columns=32 rows=16 resolution=8x5
//@ check with columns=67 rows=101
//@ check with columns=37 rows=5 resolution=8x5 sanitize
//@ check with columns=1 rows=1
//@ check with columns=32 rows=16 resolution=8x5
//@ check turned against="solutions/17-coalescing.cl" tolerance=0 frames=1
//@ check races optional
//@ check cost transpose_tiled sectors=6 "Let neighbouring work-items write neighbouring words, and do the turning in the tile"
//@ check cost transpose_tiled bytes=5120 "Move each word in once and out once, in whole sectors"
//@ check cost transpose_tiled stretch=40 "Share the tile out: every work-item writes a part of it"
//@ check time against=self(plain=true)

#include "lesson_easel.h"  // has the kernels `paint` and `draw`

#define TILE 16  // as in `group=` above

kernel void transpose_plain(global const uint* picture, global uint* turned,
                            int columns, int rows) {
  const int x = get_global_id(0), y = get_global_id(1);
  if (x < columns) turned[x * rows + y] = picture[y * columns + x];
}

// A group is two rows of 16 work-items, so it moves its tile two rows at a time.
kernel void transpose_tiled(global const uint* picture, global uint* turned,
                            int columns, int rows) {
  local uint tile[TILE][TILE + 1];
  const int me = get_local_id(0);
  const int left = get_group_id(0) * TILE, top = get_group_id(1) * TILE;

  for (int k = get_local_id(1); k < TILE; k += 2) {
    if (left + me < columns && top + k < rows)
      tile[k][me] = picture[(top + k) * columns + left + me];
  }

  // TODO: write the tile to its place in `turned`, a row at a time.
}
