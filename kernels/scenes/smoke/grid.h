// A grid on a torus, and interpolation between its cells. The plane's origin is in the middle of the grid.
#pragma once

#include "plain_math.h"

#define ROOM_WIDTH (16 / 9.0f)

typedef struct {
  int columns, rows;
  float spacing, per_unit;
} Grid;

// The wind's grid, with each cell cut into `cuts` by `cuts`.
static inline Grid grid_of(int side, int cuts) {
  return (Grid){cuts * side, cuts * (side * 5 / 8), ROOM_WIDTH / (cuts * side), cuts * side * (1 / ROOM_WIDTH)};
}

// For an index that is at most one turn outside.
static inline int wrap(int index, int count) {
  return index < 0 ? index + count : index >= count ? index - count : index;
}

static inline int cell(Grid grid, int x, int y) {
  return wrap(y, grid.rows) * grid.columns + wrap(x, grid.columns);
}

static inline float2 centre(Grid grid, int x, int y) {
  return grid.spacing * (float2)(x - 0.5f * (grid.columns - 1), y - 0.5f * (grid.rows - 1));
}

// The whole number of cells that is nearest to a length, and at least one.
static inline int cells_in(Grid grid, float span) {
  return max(1, (int)(span * grid.per_unit + 0.5f));
}

static inline float squared(float2 v) {
  return v.x * v.x + v.y * v.y;
}

// A point lies a share `across` and `down` of the way from the centre of cell (x, y) to those of the next.
typedef struct {
  Grid grid;
  int x, y;
  float across, down;
} Between;

static inline int split(float position, int count, float* share) {
  int index = (int)position;
  index -= position < index;
  *share = position - index;
  return (uint)index < (uint)count ? index : wrap(index % count, count);
}

static inline Between between(Grid grid, float2 point) {
  Between at = {grid};
  at.x = split(point.x * grid.per_unit + 0.5f * (grid.columns - 1), grid.columns, &at.across);
  at.y = split(point.y * grid.per_unit + 0.5f * (grid.rows - 1), grid.rows, &at.down);
  return at;
}

#define NEAR(field, at, i, j) field[cell(at.grid, at.x + (i), at.y + (j))]
#define LINEAR(field, at, j) (NEAR(field, at, 0, j) * (1 - at.across) + NEAR(field, at, 1, j) * at.across)
#define BILINEAR(field, at) (LINEAR(field, at, 0) * (1 - at.down) + LINEAR(field, at, 1) * at.down)

// The weights of four points in a row on the Catmull-Rom spline, a share t of the way between the middle two.
static inline float4 spline(float t) {
  return (float4)(0, 1, 0, 0) + t * ((float4)(-0.5f, 0, 0.5f, 0) +
                                     t * ((float4)(1, -2.5f, 2, -0.5f) + t * (float4)(-0.5f, 1.5f, -1.5f, 0.5f)));
}

// The spline through four rows of four cells. It is kept between the middle four, since it overshoots at an edge.
__attribute__((always_inline)) static inline float4 through(global const float4* field, int4 rows, int4 columns,
                                                            float4 across, float4 down) {
#define ROW(start)                                                                 \
  (across.x * (field + start)[columns.x] + across.y * (field + start)[columns.y] + \
   across.z * (field + start)[columns.z] + across.w * (field + start)[columns.w])
  const float4 value = down.x * ROW(rows.x) + down.y * ROW(rows.y) + down.z * ROW(rows.z) + down.w * ROW(rows.w);
  const float4 a = (field + rows.y)[columns.y], b = (field + rows.y)[columns.z];
  const float4 c = (field + rows.z)[columns.y], d = (field + rows.z)[columns.z];
  const float4 low = LESSER(LESSER(a, b), LESSER(c, d)), high = GREATER(GREATER(a, b), GREATER(c, d));
  return LESSER(GREATER(value, low), high);
}

static inline int4 wrap_four(int4 index, int count) {
  return index < 0 ? index + count : index >= count ? index - count : index;
}

__attribute__((always_inline)) static inline float4 bicubic(global const float4* field, Between at) {
  const int4 steps = (int4)(-1, 0, 1, 2);
  const int columns = at.grid.columns, rows = at.grid.rows;
  const float4 across = spline(at.across), down = spline(at.down);
  if (at.x > 0 && at.y > 0 && at.x + 2 < columns && at.y + 2 < rows)  // most cells, which need not wrap
    return through(field + at.y * columns + at.x, steps * columns, steps, across, down);
  return through(field, wrap_four(at.y + steps, rows) * columns, wrap_four(at.x + steps, columns), across, down);
}
