// The matrix product
//
// Chapter: Tiles
//
// Neural networks, and much of science, spend most of their time multiplying matrices.
// Each element of the product `c` comes from one row of `a` and one column of `b`:
// multiply them pair by pair, and add up.
//
// Figure: with `a` on the left and `b` on top, 4 * 1 + 5 * 0 + 6 * 2 = 16.
//
//   . . . . 2 (1)
//   . . . . 1 (0)
//   . . . . 0 (2)
//   1 2 3 . 4 7
//   (4) (5) (6) . 13 [16]
//
// No element needs another, so each gets a work-item of its own. As ever,
// `get_global_id(0)` runs along a row: then neighbours read one number of `a` and
// neighbouring numbers of `b`, and their reads coalesce.
//
// Each matrix is stored row by row. Three sizes are in play, and mixing them up goes
// unnoticed for as long as the matrices are square:
//
// - `a` has `rows` rows of `inner` numbers.
// - `b` has `inner` rows of `columns` numbers.
// - `c` has `rows` rows of `columns` numbers.
//
// The picture is laid out like the figure. Both `a` and `b` hold plain ripples. Their
// product is seven waves that cross, in a pattern that never repeats: a quasicrystal.
//
// Your task: write `multiply`. The range is rounded up both ways, so guard both. The
// check tries several shapes, and counts that each work-item works out one element and
// writes it once. Afterwards, try an `inner` of 10 or 22.
//
// Hint: Element (row, column) of a matrix is at `row * its_width + column`. How wide is
// each of the three?
//
// Hint: Return if `column >= columns || row >= rows`. Then loop k from 0 up to `inner`,
// adding to a private `float` that starts at 0, and store it after the loop.
//
// Hint: Each turn adds `a[row * inner + k] * b[k * columns + column]`.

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
//@ check c against="solutions/20-matrix-product.cl" tolerance=0.001
//@ check races optional
//@ check cost multiply stretch=2..45 depth=350 "Give each work-item one element: a row of a times a column of b, and no more"
//@ check cost multiply writes=600 "Add up in a private variable, and write each element of c once"

#include "lesson_quasicrystal.h"  // has the kernels `make_waves` and `draw`

kernel void multiply(global const float* a, global const float* b, global float* c,
                     int rows, int columns, int inner) {
  const int column = get_global_id(0), row = get_global_id(1);
  // TODO: work out this work-item's element of `c`.
}
