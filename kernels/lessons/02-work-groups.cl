// Work-items and work-groups
//
// A device does not hand out work-items one by one. It cuts the grid into equal
// work-groups, and gives each whole group to one of its cores. Later you will see that
// the work-items of one group can help each other, while different groups cannot.
//
// The `//@` lines below declare two buffers, which are arrays on the device, and two
// kernels to `run`, one after the other. `label` gets one work-item for each element of
// the buffers that it writes, and `group=wide,high` makes its groups 8 wide and 4 high,
// until you move those sliders. For dimension d, which is 0 for x and 1 for y, a
// work-item can ask:
//
// - `get_global_id(d)`: where it is in the whole grid
// - `get_local_id(d)`: where it is in its group
// - `get_group_id(d)`: where its group is among the groups
// - `get_local_size(d)`: how many work-items long a group is
// - `get_num_groups(d)`: how many groups long the grid is
//
// The global id is always the group id times the local size, plus the local id.
//
// Figure: the ids along a row of 10 columns, in groups of 4. Two work-items are spare.
//
//   global id | 0 1 2 3 4 5 6 7 8 9 (10) (11)
//   group id  | 0 0 0 0 [1] [1] [1] [1] 2 2 (2) (2)
//   local id  | 0 1 2 3 [0] [1] [2] [3] 0 1 (2) (3)
//
// Groups come whole, so there may be more work-items than columns. The spare ones must
// not touch the buffers, since nothing checks an index for you. The `if` that sends
// them home is called a guard.
//
// Your task: number the groups row by row from 0, and likewise the work-items inside
// each group. The picture gives each group number a colour, and prints the local
// numbers; Tab makes it fill the window. Then drag `columns` and `rows`, and watch the
// groups at the edge. The check tries groups of another size too.
//
// Hint: It is the formula that finds a pixel: the row times the length of a row, plus
// the column.
//
// Hint: A row of groups is `get_num_groups(0)` long. A row inside a group is
// `get_local_size(0)` long.
//
// Hint: The first is `get_group_id(1) * get_num_groups(0) + get_group_id(0)`. The
// second has the same shape.

//@ param int columns = 19 range=1..64 "Work-items across"
//@ param int rows = 11 range=1..36 "Work-items down"
//@ param int wide = 8 range=1..16 "Work-items across a group"
//@ param int high = 4 range=1..6 "Work-items down a group"
//@ buffer int group_number[columns, rows]
//@ buffer int local_number[columns, rows]
//@ run label group=wide,high
//@ run draw group=32,1

//@ check with columns=19 rows=11
//@ check with columns=1 rows=1 resolution=8x5 sanitize
//@ check with columns=43 rows=7 wide=5 high=3
//@ check with columns=16 rows=8
//@ check group_number against="solutions/02-work-groups.cl"
//@ check local_number against="solutions/02-work-groups.cl"

#include "lesson_groups.h"  // has the kernel `draw`

kernel void label(global int* group_number, global int* local_number, int columns,
                  int rows) {
  const int x = get_global_id(0), y = get_global_id(1);
  if (x >= columns || y >= rows) return;

  // TODO: these count along x only. Make both count row by row.
  group_number[y * columns + x] = get_group_id(0);
  local_number[y * columns + x] = get_local_id(0);
}
