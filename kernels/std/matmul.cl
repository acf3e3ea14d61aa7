// The product c = a b of dense, row-major matrices of any size: a is m x k, b is k x n and c is m x n.
// Both versions keep a block of c in registers, so that each number loaded serves many multiply-adds.
// The scene `matmul` has the plain twins, and races them against this.

#include "real.h"

#ifdef KS_CPU

// Copies b into panels one cache line wide, so that `multiply` reads it in the order of memory.
kernel void pack(global const real* restrict b, global real_line* restrict panels, int n, int k) {
  const size_t panel = get_global_id(0), left = panel * REALS_IN_LINE;
  const int columns = min((size_t)REALS_IN_LINE, n - left);
  const size_t first = get_global_id(1) * KS_PACKED_ROWS, end = min(first + KS_PACKED_ROWS, (size_t)k);
  for (size_t row = first; row < end; ++row) {
    global const real* from = b + row * n + left;
    global real* to = (global real*)(panels + panel * k + row);
    if (columns == REALS_IN_LINE) {
      for (int i = 0; i < REALS_IN_LINE; ++i) to[i] = from[i];
    } else {
      for (int i = 0; i < REALS_IN_LINE; ++i) to[i] = i < columns ? from[i] : 0;
    }
  }
}

#define ROWS 6     // six lines of sums take twelve of AVX2's sixteen registers
#define DEPTH 256  // this many lines of a panel stay in the first-level cache

// A work-item multiplies KS_STRIP_ROWS rows of a by one panel.
kernel void multiply(global const real* restrict a, global const real_line* restrict panels, global real* restrict c,
                     int m, int n, int k) {
  const size_t left = get_global_id(0) * REALS_IN_LINE, top = get_global_id(1) * KS_STRIP_ROWS;
  const int rows = min((size_t)KS_STRIP_ROWS, m - top), columns = min((size_t)REALS_IN_LINE, n - left);
  global const real_line* panel = panels + get_global_id(0) * k;
  real_line totals[KS_STRIP_ROWS];
  for (int row = 0; row < KS_STRIP_ROWS; ++row) totals[row] = 0;

  for (size_t start = 0; start < k; start += DEPTH) {
    const size_t end = min(start + DEPTH, (size_t)k);
    for (int block = 0; block < rows; block += ROWS) {
      global const real* a_rows[ROWS];
      real_line sums[ROWS];
#pragma unroll
      for (int row = 0; row < ROWS; ++row) {
        a_rows[row] = a + (top + min(block + row, rows - 1)) * k;  // past the edge, the last row again
        sums[row] = 0;
      }
#pragma unroll 4
      for (size_t i = start; i < end; ++i) {
        const real_line line = panel[i];
#pragma unroll
        for (int row = 0; row < ROWS; ++row) sums[row] += a_rows[row][i] * line;
      }
#pragma unroll
      for (int row = 0; row < ROWS; ++row) totals[block + row] += sums[row];
    }
  }

  for (int row = 0; row < rows; ++row) {
    const real* total = (const real*)(totals + row);
    for (int i = 0; i < columns; ++i) c[(top + row) * n + left + i] = total[i];
  }
}

#else

// A work-group computes a tile of KS_TILE_ROWS x KS_TILE_COLUMNS, and each work-item KS_ITEM_ROWS x
// KS_ITEM_COLUMNS of it. Numbers move in fours ("quads"); KS_ALIGNED says that k and n are multiples of 4.
#define ITEMS_DOWN (KS_TILE_ROWS / KS_ITEM_ROWS)
#define ITEMS_ACROSS (KS_TILE_COLUMNS / KS_ITEM_COLUMNS)
#define ITEMS (ITEMS_DOWN * ITEMS_ACROSS)
#define A_QUADS (KS_TILE_ROWS * KS_DEPTH / 4 / ITEMS)  // that each work-item fetches for one slab
#define B_QUADS (KS_TILE_COLUMNS * KS_DEPTH / 4 / ITEMS)
#define A_PITCH (KS_TILE_ROWS / 4 + 1)  // one spare quad spreads a column over the memory's banks
#define B_PITCH (KS_TILE_COLUMNS / 4)

// Four numbers from `at`, of which only the first `inside` lie in the matrix; the rest read as 0.
real4 load_quad(global const real* at, int inside) {
#ifdef KS_ALIGNED
  return inside > 0 ? *(global const real4*)at : (real4)0;
#else
  return (real4)(inside > 0 ? at[0] : 0, inside > 1 ? at[1] : 0, inside > 2 ? at[2] : 0, inside > 3 ? at[3] : 0);
#endif
}

void store_quad(global real* at, int inside, real4 quad) {
#ifdef KS_ALIGNED
  if (inside > 0) *(global real4*)at = quad;
#else
  if (inside > 0) at[0] = quad.x;
  if (inside > 1) at[1] = quad.y;
  if (inside > 2) at[2] = quad.z;
  if (inside > 3) at[3] = quad.w;
#endif
}

// The group walks along k in slabs of KS_DEPTH. While it multiplies one slab in local memory, the next is on
// its way from global memory, bound for a second copy; so each slab costs one barrier and no waiting.
kernel __attribute__((reqd_work_group_size(ITEMS, 1, 1))) void multiply(global const real* restrict a,
                                                                        global const real* restrict b,
                                                                        global real* restrict c, int m, int n, int k) {
  local real4 a_slabs[2][KS_DEPTH][A_PITCH];  // transposed, so that a quad is four rows
  local real4 b_slabs[2][KS_DEPTH][B_PITCH];
  const uint item = get_local_id(0), tile = get_global_id(0) / ITEMS,
             tiles_across = (n + KS_TILE_COLUMNS - 1) / KS_TILE_COLUMNS;
  const int top = tile / tiles_across * KS_TILE_ROWS;
  const int left = tile % tiles_across * KS_TILE_COLUMNS;
  // 32 neighbours form a patch of 8 x 4, which reads fewer distinct quads than a row of 32 would.
  const uint across = item % 8 + item / 32 % (ITEMS_ACROSS / 8) * 8;
  const uint down = item / 8 % 4 + item / 32 / (ITEMS_ACROSS / 8) * 4;

  // Where this work-item's first quads lie in a slab. Its others are some rows further down.
  const int a_row = item / (KS_DEPTH / 4), a_column = item % (KS_DEPTH / 4) * 4;
  const int b_row = item / B_PITCH, b_column = item % B_PITCH * 4;
  const int a_step = KS_TILE_ROWS / A_QUADS, b_step = KS_DEPTH / B_QUADS;
  a += (size_t)(top + a_row) * k + a_column;
  b += (size_t)b_row * n + left + b_column;

  real4 sums[KS_ITEM_ROWS][KS_ITEM_COLUMNS / 4] = {{(real4)0}};
  // The first turn only fetches, and the last fetches zeros.
  for (int ahead = k, copy = 0; ahead > -KS_DEPTH; ahead -= KS_DEPTH, copy ^= 1) {
    real4 a_next[A_QUADS], b_next[B_QUADS];
#pragma unroll
    for (int q = 0; q < A_QUADS; ++q)
      a_next[q] = load_quad(a + (size_t)q * a_step * k, top + a_row + q * a_step < m ? ahead - a_column : 0);
#pragma unroll
    for (int q = 0; q < B_QUADS; ++q)
      b_next[q] = load_quad(b + (size_t)q * b_step * n, b_row + q * b_step < ahead ? n - left - b_column : 0);
    a += KS_DEPTH;
    b += (size_t)KS_DEPTH * n;

    if (ahead < k) {
#pragma unroll
      for (int i = 0; i < KS_DEPTH; ++i) {
#pragma unroll
        for (int row = 0; row < KS_ITEM_ROWS; row += 4) {
          const real4 a_quad = a_slabs[copy][i][down + row / 4 * ITEMS_DOWN];
#pragma unroll
          for (int q = 0; q < KS_ITEM_COLUMNS / 4; ++q) {
            const real4 b_quad = b_slabs[copy][i][across + q * ITEMS_ACROSS];
            sums[row][q] += a_quad.x * b_quad;
            sums[row + 1][q] += a_quad.y * b_quad;
            sums[row + 2][q] += a_quad.z * b_quad;
            sums[row + 3][q] += a_quad.w * b_quad;
          }
        }
      }
    }

#pragma unroll
    for (int q = 0; q < A_QUADS; ++q) {
      local real* to = (local real*)a_slabs[copy ^ 1][a_column] + a_row + q * a_step;
      to[0] = a_next[q].x;
      to[4 * A_PITCH] = a_next[q].y;
      to[8 * A_PITCH] = a_next[q].z;
      to[12 * A_PITCH] = a_next[q].w;
    }
#pragma unroll
    for (int q = 0; q < B_QUADS; ++q) b_slabs[copy ^ 1][b_row + q * b_step][b_column / 4] = b_next[q];
    barrier(CLK_LOCAL_MEM_FENCE);
  }

#pragma unroll
  for (int row = 0; row < KS_ITEM_ROWS; ++row) {
    const int y = top + (down + row / 4 * ITEMS_DOWN) * 4 + row % 4;
#pragma unroll
    for (int q = 0; q < KS_ITEM_COLUMNS / 4; ++q) {
      const int x = left + (across + q * ITEMS_ACROSS) * 4;
      store_quad(c + (size_t)y * n + x, y < m ? n - x : 0, sums[row][q]);
    }
  }
}

#endif
