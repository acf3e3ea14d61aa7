// Convolution, with a halo
//
// A convolution makes each pixel a weighted sum of those round it. Blurs, edge finders
// and the layers of a network that sees differ only in their weights. Here these form a
// square of `side = 2 * radius + 1`, stored row by row, and the result at (x, y) is the
// sum, over all i and j below `side`, of
//
//   weights[j * side + i] *
//       the pixel at (x - radius + i, y - radius + j)
//
// Beyond the picture's edge, take the nearest pixel within it. The weights are in
// `constant` memory, which is at its best when a whole warp wants the same address.
//
// At a radius of 12 that is 625 reads for each pixel, nearly all the same as its
// neighbour's. So a group copies its pixels into a tile, together with a halo `radius`
// wide on every side. The tile then has more cells than the group has work-items, and
// they fill it in several turns.
//
// Figure: one row of a tile, for a group 4 wide and a radius of 2. The two cells at
// each end are the halo.
//
//   pixel      | (6) (7) [8] [9] [10] [11] (12) (13)
//   cell       | 0 1 2 3 4 5 6 7
//   fetched by | 0 1 2 3 0 1 2 3
//
// A lens that is out of focus convolves the scene with the shape of its own opening.
// This one's is a star, and each of these lights is a single pixel.
//
// Your task: fill the tile, and work out the sum from it. The check tries several
// radii. It counts the reads of global memory, and sees that the whole group shares the
// fetching. Once the stars are out, pull the focus with `radius`.
//
// Hint: The part of the tile in use is `TILE + 2 * radius` square. Its cell `[v][u]`
// holds the pixel at (`left - radius + u`, `top - radius + v`), with each coordinate
// put through `clamp`.
//
// Hint: Use two nested loops: v starts at `get_local_id(1)`, u at `get_local_id(0)`,
// and both go up by `TILE`. That covers the corners too. The barrier comes next, and
// only then the guard.
//
// Hint: Weight (i, j) goes with `tile[get_local_id(1) + j][get_local_id(0) + i]`. The
// halo has already moved everything by `radius`.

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
//@ check blurred against="solutions/22-convolution.cl" tolerance=0.0005 frames=1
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

  // TODO: fill the tile and its halo, and make `sum` from them. This only copies.
  if (x >= columns || y >= rows) return;
  float4 sum = picture[y * columns + x];

  blurred[y * columns + x] = sum;
}
