// The sparse product, solved.
// Each work-item gathers the elements of the vector that its row names.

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
  const int end = starts[row + 1];
  for (int k = starts[row]; k < end; ++k) sum += weights[k] * light[columns[k]];
  product[row] = sum;
}
