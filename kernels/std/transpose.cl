// Swaps the rows and columns of a matrix of KS_ELEMENT, a square tile at a time, so that reads and writes
// both use whole cache lines. Work-groups are numbered in one dimension, whose limit is the largest.

kernel void transpose(global const KS_ELEMENT* restrict from, global KS_ELEMENT* restrict to, int rows, int columns) {
  const uint tiles_across = (columns - 1) / KS_TILE + 1;
  const int top = (uint)get_group_id(0) / tiles_across * KS_TILE;
  const int left = (uint)get_group_id(0) % tiles_across * KS_TILE;
  const int tall = min(KS_TILE, rows - top), wide = min(KS_TILE, columns - left);
  from += (size_t)top * columns + left;
  to += (size_t)left * rows + top;
  local KS_ELEMENT tile[KS_TILE][KS_TILE + 1];  // the spare column spreads a column over the memory's banks
#ifdef KS_CPU
  for (int y = 0; y < tall; ++y)
    for (int x = 0; x < wide; ++x) tile[y][x] = from[(size_t)y * columns + x];
  for (int x = 0; x < wide; ++x)
    for (int y = 0; y < tall; ++y) to[(size_t)x * rows + y] = tile[y][x];
#else
  const int item = get_local_id(0);  // divided as a size_t, it is miscompiled by Intel's CPU runtime 2026.2
  const int lane = item % KS_TILE, line = item / KS_TILE;
#pragma unroll
  for (int i = 0; i < KS_TILE; i += KS_LINES) {
    if (line + i < tall && lane < wide) tile[line + i][lane] = from[(size_t)(line + i) * columns + lane];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
  for (int i = 0; i < KS_TILE; i += KS_LINES) {
    if (line + i < wide && lane < tall) to[(size_t)(line + i) * rows + lane] = tile[lane][line + i];
  }
#endif
}
