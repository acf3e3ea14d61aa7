// Coalescing, solved.
// The tile is turned in local memory, so that global memory is both read and written along its rows.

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
  barrier(CLK_LOCAL_MEM_FENCE);

  for (int k = get_local_id(1); k < TILE; k += 2) {
    if (top + me < rows && left + k < columns)
      turned[(left + k) * rows + top + me] = tile[me][k];
  }
}
