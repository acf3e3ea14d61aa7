// A sparse product
//
// The matrices of meshes, circuits and the web are vast, and nearly all zeros. They are
// usually stored as compressed sparse rows, or CSR. `weights` holds the entries that
// are not zero, row after row, and `columns` says in which column each stands. `starts`
// says where each row begins in those two. It is the exclusive scan of the rows'
// lengths, with the total as one more element, so every row ends where the next begins.
//
// Figure: a matrix and its three arrays. Row 1 is empty.
//
//   row 0   | (5) 0 0 (2)
//   row 1   | 0 0 0 0
//   row 2   | [1] [7] 0 [3]
//   row 3   | 0 0 (4) 0
//   weights | (5) (2) [1] [7] [3] (4)
//   columns | (0) (3) [0] [1] [3] (2)
//   starts  | 0 2 2 5 6
//
// To multiply it by a vector, give each row a work-item. That adds up each of the row's
// weights times the vector's element for that weight's column. This is a gather: the
// reads go anywhere, but each work-item writes only its own element, so nothing races.
//
// It has two costs that you know. The scattered reads do not coalesce, and a warp waits
// for its longest row. Other formats pad the rows to one length, or give a long row to
// a whole warp. Run `kernelscope explain` on your answer to see how many lanes are
// idle.
//
// Here the vector is the picture, and the matrix is a camera that films its own screen
// through three lenses. It has 230,400 rows and as many columns, which in full would
// take 212 GB, but no row has more than 12 entries. Each frame multiplies by it once
// more, and adds two rings of light.
//
// Your task: write `multiply`, so that `product` is the matrix times `light`. The check
// sees that each work-item reads only its own row, and writes once.
//
// Hint: The entries of a row are those from `starts[row]` up to, but not including,
// `starts[row + 1]`. An empty row's result is 0, and must still be written.
//
// Hint: Entry k has the weight `weights[k]`. It multiplies neither `light[k]` nor
// `light[row]`.
//
// Hint: Each turn adds `weights[k] * light[columns[k]]` to a private sum.

//@ param int across = 640 range=1..2048 log "The picture's width"
//@ param int down = 360 range=1..2048 log "The picture's height"
//@ buffer int lengths[across*down]
//@ buffer int starts[across*down+1]
//@ buffer int columns[12*across*down]
//@ buffer float weights[12*across*down]
//@ buffer float light[across*down]
//@ buffer float product[across*down]
//@ setup measure_rows group=64
//@ setup std.scan(values=lengths, result=starts)
//@ setup fill_rows over=across*down group=64
//@ run shine group=64
//@ run multiply(rows=across*down) over=across*down group=64
//@ run draw group=32,1

//@ explain across=15 down=9 resolution=8x5
//@ check with across=67 down=37
//@ check with across=15 down=9 resolution=8x5 sanitize
//@ check with across=1 down=1
//@ check with across=5 down=8
//@ check product against="solutions/29-sparse-product.cl" tolerance=0.0002 frames=3
//@ check races optional
//@ check cost multiply stretch=2..80 depth=250 "Give each work-item one row, and visit only the entries that it has"
//@ check cost multiply writes=135..280 atomics=0 "Add up in a private variable, and write each row's result once, even if the row is empty"

#include "lesson_feedback.h"  // has the other kernels

kernel void multiply(global const int* starts, global const int* columns,
                     global const float* weights, global const float* light,
                     global float* product, int rows) {
  const int row = get_global_id(0);
  if (row >= rows) return;
  float sum = 0;
  // TODO: add up this row's entries, each times its element of `light`.
  product[row] = sum;
}
