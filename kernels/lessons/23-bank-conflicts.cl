// Bank conflicts
//
// A GPU's local memory is 32 banks, which take the 4-byte words in rotation: word n
// lies in bank `n % 32`. Each bank serves one word at a time. A warp that asks for
// words in 32 different banks has them all in one turn, and so does a warp that asks
// for one and the same word. But different words of one bank must queue. That is a bank
// conflict.
//
// Now take a tile 32 words wide. When each work-item walks down its own column, the
// warp is always spread along a row, over all the banks. When each walks along its own
// row, the warp is spread down a column, which lies wholly in one bank: 32 turns for
// every access.
//
// Figure: the bank of each cell, if there were 4. On the left a column lies in one
// bank. On the right each row has a spare word, and a column lies in all four.
//
//   row 0 | [0] 1 2 3 . [0] 1 2 3 (0)
//   row 1 | [0] 1 2 3 . [1] 2 3 0 (1)
//   row 2 | [0] 1 2 3 . [2] 3 0 1 (2)
//   row 3 | [0] 1 2 3 . [3] 0 1 2 (3)
//
// This mosaic is stored as the corners of its shapes. The colour of a stone is the sum
// of all the marks above it and to its left in its tile, its own included: a
// summed-area table. That takes running sums down the columns, and then along the
// rows. The code for the columns is given.
//
// Your task is in two parts:
//
// 1. Have work-item `me` turn row `me` of the tile into running sums. The mosaic
//    appears, and the check tells you how many turns the banks took.
// 2. Bring that down to 1, by changing where the cells lie. Global memory must still be
//    read and written a row at a time.
//
// A CPU has no such banks, so there only the count will show what you have gained.
//
// Hint: The row's loop is like the column's: add `tile[me][k]` to a sum that starts at
// 0, and store the sum back. It reads what others wrote, and others read what it
// writes, so it needs a barrier on each side.
//
// Hint: `tile[me][k]` is word `me * 32 + k`, in bank k whatever `me` is. Which bank
// would it be in if the rows were 33 words long? And if they were 34?
//
// Hint: Declare `tile[TILE][TILE + 1]`, and never use the last column.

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
//@ check wall against="solutions/23-bank-conflicts.cl" tolerance=0 frames=1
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
  local int tile[TILE][TILE];
  const int me = get_local_id(0), columns = across * TILE;
  const int corner = get_group_id(1) * TILE * columns + get_group_id(0) * TILE;

  int above = 0;
  for (int k = 0; k < TILE; ++k) {
    above += marks[corner + k * columns + me];
    tile[k][me] = above;
  }

  // TODO: make running sums along the rows too, with no bank conflicts.

  for (int k = 0; k < TILE; ++k) wall[corner + k * columns + me] = tile[k][me];
}
