// The dish: a torus of square cells, 16/9 wide and as near to 1 high as its cells allow, with its origin at the top
// left. Also what agents need in order to go about it in lanes.
#pragma once

#include "hash.h"
#include "particle_lanes.h"

#define DISH_WIDTH (16 / 9.0f)

typedef struct {
  int columns, rows;
  float per_unit, height;
} Dish;

static inline Dish dish_of(int side) {
  const int rows = side * 9 / 16;
  return (Dish){side, rows, side * (1 / DISH_WIDTH), DISH_WIDTH * rows / side};
}

// For a cell that is at most one turn outside.
static inline int cell(Dish dish, int x, int y) {
  x += x < 0 ? dish.columns : x >= dish.columns ? -dish.columns : 0;
  y += y < 0 ? dish.rows : y >= dish.rows ? -dish.rows : 0;
  return y * dish.columns + x;
}

typedef struct {
  floatn x, y;
} Places;

static inline floatn wrapped(floatn position, float period) {
  return position < 0.0f ? position + period : position >= period ? position - period : position;
}

static inline Places moved(Dish dish, Places from, floatn angle, floatn span) {
  return (Places){wrapped(from.x + span * quick_cos(angle), DISH_WIDTH),
                  wrapped(from.y + span * quick_sin(angle), dish.height)};
}

static inline uintn index_below(floatn position, uint count) {
  const uintn index = to_uintn(position);
  return index < count ? index : (uintn)(count - 1);
}

static inline uintn cell_at(Dish dish, Places at) {
  return index_below(at.y * dish.per_unit, dish.rows) * (uint)dish.columns +
         index_below(at.x * dish.per_unit, dish.columns);
}

// Hills and hollows between -1 and 1, which drift across the dish and come round again after 4096 frames.
static inline floatn terrain(Dish dish, Places at, uint frame) {
  const floatn x = at.x * (2 * M_PI_F / DISH_WIDTH), y = at.y * (2 * M_PI_F / dish.height);
  const float phase = frame % 4096 * (2 * M_PI_F / 4096);
  return 0.55f * quick_sin(x + y + phase) + 0.45f * quick_sin(2 * x - y - 2 * phase);
}

// The shortest way round the torus from a point of the view's plane, whose y points up.
static inline Places offset_from(Dish dish, float2 point, Places to) {
  const floatn x = (to.x - point.x) / DISH_WIDTH - 0.5f, y = (to.y + point.y) / dish.height - 0.5f;
  return (Places){(x - rint(x)) * DISH_WIDTH, (y - rint(y)) * dish.height};
}

// The trail at each place.
static inline floatn smell(global const float* trail, Dish dish, Places at) {
  const uintn cells = cell_at(dish, at);
  floatn values;
#pragma unroll
  for (int lane = 0; lane < LANES; ++lane) ((float*)&values)[lane] = trail[((const uint*)&cells)[lane]];
  return values;
}

// A number from 0 up to 1 for each agent, and another for each `draw`.
static inline floatn chance(uint first_agent, uint draw) {
  float values[LANES];
  for (int lane = 0; lane < LANES; ++lane) values[lane] = unit_float(hash(hash(draw) + first_agent + lane));
  return load_lanes(values);
}
