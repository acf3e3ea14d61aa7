// The product, in tiles
//
// Your product read two numbers from global memory for every multiply and add. A GPU
// can do dozens of those in the time that it takes to fetch one number, so it mostly
// waited. Yet the 16 by 16 work-items of a group want only 16 rows of `a` and 16
// columns of `b` between them. Each number is fetched 16 times over.
//
// So cut `inner` into lengths of 16, as you cut the galaxy into tiles. For each length:
//
// 1. Every work-item copies one number of `a` and one of `b` into two local tiles.
// 2. The group waits.
// 3. Every work-item adds its row of the one tile times its column of the other to its
//    sum.
// 4. The group waits again, before the tiles are replaced.
//
// Figure: each cell is a tile. A group's tile of `c` is a1 times b1, plus a2 times b2,
// plus a3 times b3.
//
//   . . . . b (b1)
//   . . . . b (b2)
//   . . . . b (b3)
//   a a a . c c
//   (a1) (a2) (a3) . c [c]
//
// None of the sizes need be a multiple of 16. Where a tile hangs over the edge of its
// matrix, fill it with zeros. A work-item that has no element of `c` may still have
// numbers to fetch for the others.
//
// This product adds up the waves of light behind two slits of a grating. They spread to
// the right, and gather into ever finer copies of the slits: a Talbot carpet.
//
// Your task: write the loop in `multiply_tiled`. The matrices are laid out as in the
// last lesson. The check counts the reads of global memory, which should fall to about
// a sixteenth, and sees that the whole group shares the fetching.
//
// Hint: Loop `first` from 0 up to `inner`, in steps of `TILE`. Work-item (i, j) fills
// place `[j][i]` of both tiles: from column `first + i` of `a`, and from row
// `first + j` of `b`.
//
// Hint: The two fetches have different guards. That of `a` needs `row < rows` and
// `first + i < inner`, and that of `b` needs `first + j < inner` and
// `column < columns`. Otherwise store 0.
//
// Hint: Between the two barriers, loop k over the tile and add
// `a_tile[j][k] * b_tile[k][i]`.

//@ param int rows = 1080 cpu=540 range=1..2160 log "Rows of a and of c"
//@ param int columns = 3840 cpu=1920 range=1..7680 log "Columns of b and of c"
//@ param int inner = 24 range=1..128 log "How many waves: more make the slits finer"
//@ buffer float a[inner, rows]
//@ buffer float b[columns, inner]
//@ buffer float c[columns, rows]
//@ run make_waves over=rows+columns,inner group=32,1 cached
//@ run multiply_tiled over=columns,rows group=16,16 cached
//@ run draw group=32,1

//@ explain rows=16 columns=16 inner=48 resolution=8x5
//@ check with rows=67 columns=45 inner=37
//@ check with rows=5 columns=7 inner=19 resolution=8x5 sanitize
//@ check with rows=16 columns=16 inner=48 resolution=8x5
//@ check with rows=2 columns=35 inner=1
//@ check with rows=17 columns=3 inner=128
//@ check c against="solutions/21-tiled-product.cl" tolerance=0.001 frames=1
//@ check races optional unwritten
//@ check cost multiply_tiled reads=96..5000 "Fetch each number of a and of b once for the whole group, and multiply from the tiles"
//@ check cost multiply_tiled stretch=200 depth=2000 "Share the work out: each work-item fetches its part of the tiles, and adds up its own element"
//@ check cost multiply_tiled writes=600 "Add up in a private variable, and write each element of c once"

#include "lesson_carpet.h"  // has the kernels `make_waves` and `draw`

#define TILE 16  // as in `group=` above

kernel void multiply_tiled(global const float* a, global const float* b,
                           global float* c, int rows, int columns, int inner) {
  local float a_tile[TILE][TILE], b_tile[TILE][TILE];
  const int column = get_global_id(0), row = get_global_id(1);
  const int i = get_local_id(0), j = get_local_id(1);
  float sum = 0;

  // TODO: add up this work-item's element, a pair of tiles at a time.

  if (row < rows && column < columns) c[row * columns + column] = sum;
}
