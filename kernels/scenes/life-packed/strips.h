// Life on bits, 32 to a word with the leftmost lowest. Bits past the end of a row mean nothing.
// A work-item walks down a strip one word wide. It sees each row through a window of 64 bits: its own 32, and
// 16 of each neighbour's. Every generation spoils one more bit at each end of the window and one more row at
// each end of the strip, so with those margins it needs nobody else's results, no local memory and no
// barrier.
#pragma once

#define STRIP_ROWS 32  // `over=` in the scene must agree
#define MOST_GENERATIONS 8
#define CONWAY (1 << 3 | 1 << (9 + 2) | 1 << (9 + 3))
#define INLINE static inline __attribute__((always_inline))

// The 64 cells round word x of a row, wrapping at any width.
INLINE ulong window_at(global const uint* row, int x, int columns) {
  const int words = (columns + 31) >> 5;
  if (columns % 32 == 0 || (x > 0 && 32 * x + 48 <= columns)) {
    return row[x > 0 ? x - 1 : words - 1] >> 16 | (ulong)row[x] << 16 | (ulong)row[x + 1 < words ? x + 1 : 0] << 48;
  }
  ulong window = 0;
  int column = (32 * x - 16 + 16 * columns) % columns;
  for (int filled = 0; filled < 64;) {
    const int count = min(32 - column % 32, columns - column);
    window |= (row[column / 32] >> column % 32 & ((1UL << count) - 1)) << filled;
    filled += count;
    column = column + count < columns ? column + count : 0;
  }
  return window;
}

// On a CPU a work-item takes eight strips side by side, as one vector.
#ifdef KS_CPU
typedef ulong8 Cells;
#define STRIPS 8

INLINE Cells load_cells(global const uint* row, int x, int columns) {
  const int words = (columns + 31) >> 5;
  if (columns % 32 == 0 ? x + 8 <= words : x > 0 && 32 * x + 7 * 32 + 48 <= columns) {
    const uint8 own = vload8(0, row + x);
    const uint8 left = (uint8)(row[x > 0 ? x - 1 : words - 1], own.s012, own.s3456);
    const uint8 right = (uint8)(own.s1234, own.s567, row[x + 8 < words ? x + 8 : 0]);
    return upsample(own >> 16 | right << 16, left >> 16 | own << 16);
  }
  ulong windows[STRIPS];
  for (int i = 0; i < STRIPS; ++i) windows[i] = x + i < words ? window_at(row, x + i, columns) : 0;
  return vload8(0, windows);
}

INLINE void store_cells(Cells cells, global uint* row, int x, int words) {
  if (x + STRIPS <= words) {
    vstore8(convert_uint8(cells >> 16), 0, row + x);
  } else {
    ulong windows[STRIPS];
    vstore8(cells, 0, windows);
    for (int i = 0; x + i < words; ++i) row[x + i] = windows[i] >> 16;
  }
}
#else
typedef ulong Cells;
#define STRIPS 1

INLINE Cells load_cells(global const uint* row, int x, int columns) {
  return window_at(row, x, columns);
}
INLINE void store_cells(Cells cells, global uint* row, int x, int words) {
  row[x] = cells >> 16;
}
#endif

INLINE Cells pick(Cells when, Cells then, Cells otherwise) {
  return (when & then) | (~when & otherwise);
}

// The two digits of a + b + c, for every cell at once: a full adder.
INLINE Cells low_digit(Cells a, Cells b, Cells c) {
  return a ^ b ^ c;
}
INLINE Cells high_digit(Cells a, Cells b, Cells c) {
  return pick(a ^ b, c, a);
}

// What becomes of the cells whose 3x3 square, themselves included, holds this many.
INLINE Cells fate_at(int total, Cells alive, uint fates) {
  const ulong born = -(ulong)(fates >> total & 1), survives = -(ulong)(fates >> (8 + total) & 1);
  return pick(alive, (Cells)survives, (Cells)born);
}

// Each square holds ones + 2 * (some_twos + more_twos) + 4 * some_fours.
INLINE Cells next_generation(Cells ones, Cells some_twos, Cells more_twos, Cells some_fours, Cells alive, uint fates) {
  const Cells carry = some_twos & more_twos;
  const Cells twos = some_twos ^ more_twos, fours = some_fours ^ carry, eights = some_fours & carry;
  // Conway's rule: a total of 3, or of 4 if alive.
  if (fates == CONWAY) return pick(ones, twos & ~fours, alive & fours & ~twos);
#define PAIR(total) pick(ones, fate_at(total + 1, alive, fates), fate_at(total, alive, fates))
  return pick(eights, PAIR(8), pick(fours, pick(twos, PAIR(6), PAIR(4)), pick(twos, PAIR(2), PAIR(0))));
}

// The generations form a pipeline. Each keeps its last two rows, as the two digits of each cell's sum with
// its left and right neighbours. Given a third row, it passes on the middle one's future. With arrays of
// structs here and a `continue` in the unrolled loop, NVIDIA's compiler (driver 580) gave wrong cells.
INLINE void advance_strip(global uint* to, global const uint* from, int generations, uint fates, int columns,
                          int rows) {
  const int words = (columns + 31) >> 5, x = STRIPS * get_global_id(0), top = STRIP_ROWS * get_global_id(1);
  if (x >= words) return;
  Cells above_low[MOST_GENERATIONS], above_high[MOST_GENERATIONS];
  Cells beside_low[MOST_GENERATIONS], beside_high[MOST_GENERATIONS], alive[MOST_GENERATIONS];
#pragma unroll
  for (int g = 0; g < MOST_GENERATIONS; ++g)
    above_low[g] = above_high[g] = beside_low[g] = beside_high[g] = alive[g] = 0;
  int source = (top + generations * (rows - 1)) % rows;
  for (int y = top - 2 * generations; y < min(top + STRIP_ROWS, rows); ++y) {
    Cells row = load_cells(from + source * words, x, columns);
    source = source + 1 < rows ? source + 1 : 0;
#pragma unroll
    for (int g = 0; g < MOST_GENERATIONS; ++g) {
      if (g < generations) {
        const Cells low = low_digit(row << 1, row, row >> 1), high = high_digit(row << 1, row, row >> 1);
        const Cells future =
            next_generation(low_digit(above_low[g], beside_low[g], low), high_digit(above_low[g], beside_low[g], low),
                            low_digit(above_high[g], beside_high[g], high),
                            high_digit(above_high[g], beside_high[g], high), alive[g], fates);
        above_low[g] = beside_low[g];
        above_high[g] = beside_high[g];
        beside_low[g] = low;
        beside_high[g] = high;
        alive[g] = row;
        row = future;
      }
    }
    if (y >= top) store_cells(row, to + y * words, x, words);
  }
}

kernel void advance_one(global uint* bits_next, global const uint* bits, global const uint* fates, int columns,
                        int rows) {
  advance_strip(bits_next, bits, 1, *fates, columns, rows);
}

// The common rule gets a copy of its own, with no test in the loop.
kernel void advance_eight(global uint* bits_next, global const uint* bits, global const uint* fates, int columns,
                          int rows) {
  if (*fates == CONWAY)
    advance_strip(bits_next, bits, 8, CONWAY, columns, rows);
  else
    advance_strip(bits_next, bits, 8, *fates, columns, rows);
}
