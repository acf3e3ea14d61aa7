// Convolution, solved.
// A group fetches its pixels and their halo once, and all the sums are made from that
// tile.

//@ param int columns = 640 range=1..2048 log "The picture's width"
//@ param int rows = 360 range=1..2048 log "The picture's height"
//@ param int radius = 12 range=0..12 "How far out of focus"
//@ buffer float4 picture[columns, rows]
//@ buffer float weights[2*radius+1, 2*radius+1]
//@ buffer float4 blurred[columns, rows]
//@ setup paint over=columns,rows group=32,1
//@ run cut_opening over=1 group=1 cached
//@ run convolve over=columns,rows group=16,16 cached
//@ run draw group=32,1
//@ show screen tonemap=filmic bloom=0.3

//@ explain columns=16 rows=16 radius=3 seed=1 resolution=8x5
//@ check with columns=67 rows=45 radius=12 seed=3
//@ check with columns=17 rows=3 radius=2 seed=2 resolution=8x5 sanitize
//@ check with columns=16 rows=16 radius=3 seed=1 resolution=8x5
//@ check with columns=35 rows=50 radius=1 seed=4
//@ check with columns=1 rows=2 radius=0 seed=5
//@ check races optional unwritten
//@ check cost convolve reads=256..2200 "Fetch each pixel of the tile and its halo once, and make the sums from the tile"
//@ check cost convolve stretch=220 depth=3500 "Share the work out: each work-item fetches a few cells, and makes one sum"
//@ check cost convolve writes=1100 "Add up in a private variable, and write each pixel once"

#include "lesson_bokeh.h"  // has the kernels `paint`, `cut_opening` and `draw`

#define TILE 16  // as in `group=` above
#define MAX_RADIUS 12

kernel void convolve(global const float4* picture, constant float* weights,
                     global float4* blurred, int columns, int rows, int radius) {
  local float4 tile[TILE + 2 * MAX_RADIUS][TILE + 2 * MAX_RADIUS];
  const int x = get_global_id(0), y = get_global_id(1), side = 2 * radius + 1;
  const int left = get_group_id(0) * TILE, top = get_group_id(1) * TILE;

  const int span = TILE + 2 * radius;
  for (int v = get_local_id(1); v < span; v += TILE) {
    for (int u = get_local_id(0); u < span; u += TILE) {
      const int column = clamp(left - radius + u, 0, columns - 1);
      const int row = clamp(top - radius + v, 0, rows - 1);
      tile[v][u] = picture[row * columns + column];
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  if (x >= columns || y >= rows) return;
  float4 sum = (float4)(0);
  for (int j = 0; j < side; ++j) {
    for (int i = 0; i < side; ++i)
      sum += weights[j * side + i] * tile[y - top + j][x - left + i];
  }
  blurred[y * columns + x] = sum;
}
