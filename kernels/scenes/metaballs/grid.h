// The grid fills the cube from -1 to 1. It is read in runs of 8 points along x, whose signs are bits of a word, so that
// a few operations tell that a run is empty, as nearly all are.
#pragma once

#define RUN 8
#define ALONG_RUN ((int8)(0, 1, 2, 3, 4, 5, 6, 7))

float square(float x) {
  return x * x;
}

// `bits &= bits - 1` then clears it.
int lowest_bit(ulong bits) {
  return 63 - clz(bits & -bits);
}

float spacing(int side) {
  return 2.0f / (side - 1);
}

float3 place_of(float3 point, int side) {
  return point * spacing(side) - 1;
}

int point_index(int3 point, int side) {
  return (point.z * side + point.y) * side + point.x;
}

int run_index(int3 point, int side) {
  return (uint)point_index(point, side) / RUN;
}

// The first point of this work-item's run.
static inline int3 own_run(void) {
  return (int3)(RUN * get_global_id(0), get_global_id(1), get_global_id(2));
}

static inline int8 is_wall(int3 start, int side) {
  const int8 x = start.x + ALONG_RUN;
  return min(min(x, side - 1 - x), min(min(start.y, start.z), side - 1 - max(start.y, start.z))) == 0;
}

// A bit for each point that is inside: the run's own 8, and the next. Past a wall, the wall is read again.
static inline uint signs_along(global const float* field, int x, int y, int z, int side) {
  global const float* run = field + point_index((int3)(x, min(y, side - 1), min(z, side - 1)), side);
  const int8 eight = (*(global const float8*)run > 0) & ((int8)1 << ALONG_RUN);
  const int4 four = eight.lo | eight.hi;
  return four.x | four.y | four.z | four.w | (run[x + RUN < side ? RUN : RUN - 1] > 0) << RUN;
}

// The four rows that hold the corners of a run's cubes: its own, the next in y, the next in z, and the next in both.
static inline uint4 signs_round(global const float* field, int3 p, int side) {
  return (uint4)(signs_along(field, p.x, p.y, p.z, side), signs_along(field, p.x, p.y + 1, p.z, side),
                 signs_along(field, p.x, p.y, p.z + 1, side), signs_along(field, p.x, p.y + 1, p.z + 1, side));
}

// A byte for each axis, with a bit for each edge whose ends differ.
uint crossed_edges(uint4 signs) {
  const uint3 differ = (signs.s0 ^ (uint3)(signs.s0 >> 1, signs.s1, signs.s2)) & 255;
  return differ.x | differ.y << RUN | differ.z << 2 * RUN;
}

// A bit for each cube with some corners inside, but not all.
uint cut_cubes(uint4 signs) {
  const uint some = signs.s0 | signs.s1 | signs.s2 | signs.s3, every = signs.s0 & signs.s1 & signs.s2 & signs.s3;
  return (some | some >> 1) & ~(every & every >> 1) & 255;
}

// A bit for each corner of a run's cube `x` that is inside.
uint corners_of(uint4 signs, int x) {
  const uint4 pairs = signs >> (uint)x & 3;
  return pairs.s0 | pairs.s1 << 2 | pairs.s2 << 4 | pairs.s3 << 6;
}
