// Finding neighbours. Particles are sorted by grid cell, x fastest, so all those within reach of a cell lie
// in nine runs of memory. Cells are sliced thinly along x, which trims the ends of each run for free.
// Even so, five in six of those particles are too far away. So each particle makes a list of the rest, which
// serves for four steps: it looks a little further than it needs to, from where it will be half way through.
#pragma once

#include "lanes.h"
#include "tank.h"

// How far a particle is felt, in spacings.
#define REACH 1.9f
#define LIST_REACH 2.15f
#define LIST_ROOM 64
#define SLICES 3

// A border of empty cells spares the loops any test for the edge.
typedef struct {
  float3 cells_per_unit;
  int row, layer;  // the strides of y and z
} Grid;

Grid grid_for(float spacing) {
  const float3 cells_per_unit = (float3)(SLICES, 1, 1) * (1 / (LIST_REACH * spacing));
  const int3 cells = convert_int3(TANK_SIZE * cells_per_unit) + 1 + (int3)(SLICES, 1, 1);
  return (Grid){cells_per_unit, cells.x, cells.x * cells.y};
}

uint cell_at(float3 p, Grid grid) {
  const int3 at = convert_int3((inside_tank(p) - TANK_LOW) * grid.cells_per_unit) + (int3)(SLICES, 1, 1);
  return at.x + at.y * grid.row + at.z * grid.layer;
}

float4 halfway(float4 p, float4 v, int steps) {
  return p + v * (2.0f / (60 * steps));
}

kernel void find_cells(global uint* cell, global uint* order, global const float4* pos, global const float4* vel,
                       global const float* spacing, uint count, int steps) {
  const uint i = get_global_id(0);
  if (i >= count) return;
  cell[i] = cell_at(halfway(pos[i], vel[i], steps).xyz, grid_for(*spacing));
  order[i] = i;
}

kernel void gather_sorted(global float4* pos_next, global float4* vel_next, global float4* ahead,
                          global const float4* pos, global const float4* vel, global const uint* order, uint count,
                          int steps) {
  const uint i = get_global_id(0);
  if (i >= count) return;
  const float4 p = pos[order[i]], v = vel[order[i]];
  pos_next[i] = p;
  vel_next[i] = v;
  ahead[i] = halfway(p, v, steps);
}

// The first particle in or after each cell, by bisection.
kernel void find_cell_starts(global uint* cell_start, global const uint* cell, uint cells, uint count) {
  const uint wanted = get_global_id(0);
  if (wanted >= cells) return;
  uint first = 0;
  for (uint left = count; left > 1; left -= left / 2) first += cell[first + left / 2 - 1] < wanted ? left / 2 : 0;
  cell_start[wanted] = first + (cell[first] < wanted);
}

// The loops over neighbours are written once, for batches: eight neighbours in a CPU's vector lanes, or one
// on a GPU.
#ifdef KS_CPU

typedef struct {
  floatn x, y, z, w;
} Batch;

#define BATCH_OF(element)                                                                                          \
  transposed((float8)(element(0), element(4)), (float8)(element(1), element(5)), (float8)(element(2), element(6)), \
             (float8)(element(3), element(7)))

__attribute__((always_inline)) Batch transposed(float8 a, float8 b, float8 c, float8 d) {
  return (Batch){(floatn)(a.s0, b.s0, c.s0, d.s0, a.s4, b.s4, c.s4, d.s4),
                 (floatn)(a.s1, b.s1, c.s1, d.s1, a.s5, b.s5, c.s5, d.s5),
                 (floatn)(a.s2, b.s2, c.s2, d.s2, a.s6, b.s6, c.s6, d.s6),
                 (floatn)(a.s3, b.s3, c.s3, d.s3, a.s7, b.s7, c.s7, d.s7)};
}

__attribute__((always_inline)) Batch run_batch(global const float4* from, size_t j, uint count) {
#define IN_RUN(k) from[j + k]
#define OR_LAST(k) from[LESSER(j + k, count - 1)]
  if (j + LANES <= count) return BATCH_OF(IN_RUN);
  return BATCH_OF(OR_LAST);
}

__attribute__((always_inline)) Batch listed_batch(global const float4* from, global const uint* entries) {
#define LISTED(k) from[entries[k]]
  return BATCH_OF(LISTED);
}

// Zeroes the lanes that lie past the end.
floatn only_before(uint end, uint j, floatn value) {
  return (int8)(0, 1, 2, 3, 4, 5, 6, 7) < (int)(end - j) ? value : 0;
}

float lane_sum(floatn value) {
  const float4 four = value.lo + value.hi;
  return four.x + four.z + (four.y + four.w);
}

// Entry n of particle i's list. A core reads one list from end to end.
#define ENTRY(i, n) ((size_t)(i)*LIST_ROOM + (n))
#define UNROLLED_ON_GPU

#else

typedef float4 Batch;

Batch run_batch(global const float4* from, uint j, uint count) {
  return from[j];
}
Batch listed_batch(global const float4* from, global const uint* entries) {
  return from[*entries];
}
floatn only_before(uint end, uint j, floatn value) {
  return value;
}
float lane_sum(floatn value) {
  return value;
}

// Work-items that run together read the same entries of 64 lists, so those are interleaved, four at a time.
#define ENTRY(i, n) ((size_t)((i) / 64) * (64 * LIST_ROOM) + (n) / 4 * 256 + (i) % 64 * 4 + (n) % 4)
// Several neighbours are then on their way from memory at once.
#define UNROLLED_ON_GPU _Pragma("unroll 4")

#endif

// Runs its body for each batch that starts at j, in a run that stops at `end`. Needs `grid` and `cell_start`.
#define FOR_EACH_BATCH_NEAR(home, j, end)                                                                   \
  for (uint run = 0, corner = (home)-grid.row - grid.layer; run < 9; ++run)                                 \
    for (uint middle = corner + run % 3 * grid.row + run / 3 * grid.layer, j = cell_start[middle - SLICES], \
              end = cell_start[middle + SLICES + 1];                                                        \
         j < end; j += LANES)

// A list holds about 42 particles, its owner among them. Only a violent crush fills it, and then the rest are
// missed.
kernel void list_neighbours(global uint* lists, global uchar* list_length, global const float4* ahead,
                            global const uint* cell, global const uint* cell_start, global const float* spacing,
                            uint count) {
  const uint i = get_global_id(0);
  if (i >= count) return;
  const Grid grid = grid_for(*spacing);
  const float3 p = ahead[i].xyz;
  const float reach2 = LIST_REACH * LIST_REACH * *spacing * *spacing;
  uint n = 0;
#ifndef KS_CPU
  uint4 latest = 0;
#endif
  FOR_EACH_BATCH_NEAR(cell[i], j, end) {
    const Batch other = run_batch(ahead, j, count);
    const floatn x = p.x - other.x, y = p.y - other.y, z = p.z - other.z;
    const floatn margin = only_before(end, j, reach2 - (x * x + y * y + z * z));
#ifdef KS_CPU
    // Every candidate is written, and then overwritten unless it was near: no branch to mispredict.
    if (n > LIST_ROOM - LANES) break;
    const int8 near = margin > 0;
#pragma unroll
    for (int k = 0; k < LANES; ++k) {
      lists[ENTRY(i, n)] = j + k;
      n -= ((const int*)&near)[k];
    }
#else
    // Work-items fill their lists at different speeds, so their stores scatter. Wide stores make them fewer.
    if (margin > 0 && n < LIST_ROOM) {
      latest = (uint4)(latest.yzw, j);
      if (++n % 4 == 0) *(global uint4*)(lists + ENTRY(i, n - 4)) = latest;
    }
#endif
  }
  list_length[i] = n;
#ifdef KS_CPU
  for (; n % LANES; ++n) lists[ENTRY(i, n)] = i;
#else
  if (n >= 1) lists[ENTRY(i, n - 1)] = latest.w;
  if (n >= 2) lists[ENTRY(i, n - 2)] = latest.z;
  if (n >= 3) lists[ENTRY(i, n - 3)] = latest.y;
#endif
}
