// The matrix product, solved.
// Each work-item walks along one row of `a` and down one column of `b`.

//@ param int rows = 420 range=1..2048 log "Rows of a and of c"
//@ param int columns = 800 range=1..2048 log "Columns of b and of c"
//@ param int inner = 14 range=1..64 "Columns of a and rows of b: two for each wave"
//@ buffer float a[inner, rows]
//@ buffer float b[columns, inner]
//@ buffer float c[columns, rows]
//@ run make_waves over=rows+columns,inner group=32,1
//@ run multiply over=columns,rows group=32,4
//@ run draw group=32,1

//@ explain rows=7 columns=37 inner=10 resolution=8x5
//@ check with rows=67 columns=45 inner=23
//@ check with rows=7 columns=37 inner=10 resolution=8x5 sanitize
//@ check with rows=2 columns=1 inner=1
//@ check with rows=3 columns=5 inner=64
//@ check races optional
//@ check cost multiply stretch=2..45 depth=350 "Give each work-item one element: a row of a times a column of b, and no more"
//@ check cost multiply writes=600 "Add up in a private variable, and write each element of c once"

#include "lesson_quasicrystal.h"  // has the kernels `make_waves` and `draw`

kernel void multiply(global const float* a, global const float* b, global float* c,
                     int rows, int columns, int inner) {
  const int column = get_global_id(0), row = get_global_id(1);
  if (column >= columns || row >= rows) return;
  float sum = 0;
  for (int k = 0; k < inner; ++k) sum += a[row * inner + k] * b[k * columns + column];
  c[row * columns + column] = sum;
}
