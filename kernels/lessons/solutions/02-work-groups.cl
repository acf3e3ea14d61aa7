// Work-items and work-groups, solved.
// Groups, and the work-items inside each, are numbered row by row, as pixels are.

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

#include "lesson_groups.h"  // has the kernel `draw`

kernel void label(global int* group_number, global int* local_number, int columns,
                  int rows) {
  const int x = get_global_id(0), y = get_global_id(1);
  if (x >= columns || y >= rows) return;

  group_number[y * columns + x] = get_group_id(1) * get_num_groups(0) + get_group_id(0);
  local_number[y * columns + x] = get_local_id(1) * get_local_size(0) + get_local_id(0);
}
