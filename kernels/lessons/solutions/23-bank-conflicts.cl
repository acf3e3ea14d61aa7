// Bank conflicts, solved.
// With a spare word in each row, a column of the tile lies in 32 different banks, just
// as a row does.

//@ param int across = 5 range=1..32 "Tiles across"
//@ param int down = 3 range=1..32 "Tiles down"
//@ buffer int marks[32*across, 32*down]
//@ buffer int wall[32*across, 32*down]
//@ setup mark_corners group=32,1
//@ run sum_tiles over=32*across,down group=32,1 cached
//@ run draw group=32,1

//@ explain across=1 down=1 seed=1 resolution=8x5
//@ check with across=5 down=3 seed=2
//@ check with across=1 down=1 seed=1 resolution=8x5 sanitize
//@ check with across=2 down=7 seed=3
//@ check races optional unwritten
//@ check cost sum_tiles bank_turns=1 "Lay the tile out so that a column, like a row, lies in 32 different banks"
//@ check cost sum_tiles sectors=4 "Read and write global memory a row at a time, and walk along the rows in the tile"
//@ check cost sum_tiles reads=2100 "Read each mark once, and make the sums in the tile"
//@ check cost sum_tiles local_reads=256..6500 "Walk along each row of the tile once, carrying its sum"
//@ check cost sum_tiles active=0.4 "Sum all 32 rows at once, one for each work-item"

#include "lesson_mosaic.h"  // has the kernels `mark_corners` and `draw`

#define TILE 32  // as in `group=` above

// A group of 32 work-items has a tile of 32 by 32 stones.
kernel void sum_tiles(global const int* marks, global int* wall, int across) {
  local int tile[TILE][TILE + 1];
  const int me = get_local_id(0), columns = across * TILE;
  const int corner = get_group_id(1) * TILE * columns + get_group_id(0) * TILE;

  int above = 0;
  for (int k = 0; k < TILE; ++k) {
    above += marks[corner + k * columns + me];
    tile[k][me] = above;
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  int before = 0;
  for (int k = 0; k < TILE; ++k) {
    before += tile[me][k];
    tile[me][k] = before;
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  for (int k = 0; k < TILE; ++k) wall[corner + k * columns + me] = tile[k][me];
}
