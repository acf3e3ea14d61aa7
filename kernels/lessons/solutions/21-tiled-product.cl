// The tiled product, solved.
// A group fetches each number that it needs once, and 16 of its work-items use it.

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

  for (int first = 0; first < inner; first += TILE) {
    const int a_column = first + i, b_row = first + j;
    a_tile[j][i] = row < rows && a_column < inner ? a[row * inner + a_column] : 0;
    b_tile[j][i] = b_row < inner && column < columns ? b[b_row * columns + column] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < TILE; ++k) sum += a_tile[j][k] * b_tile[k][i];
    barrier(CLK_LOCAL_MEM_FENCE);  // before the tiles are replaced
  }

  if (row < rows && column < columns) c[row * columns + column] = sum;
}
