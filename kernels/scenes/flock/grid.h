// Finding neighbours. Space is cut into cells as wide as a bird's reach, and the birds are sorted by cell, x fastest,
// so all those within reach of a cell lie in nine runs of memory. Most of the sky is empty, so the cells' numbers
// wrap round. Far cells that share a number only add a few strangers, who fail the test of distance.
#pragma once

#include "plain_math.h"

// A run with more birds than this is sampled, so that no crush can make a frame take long.
#define LONGEST_RUN 96
#define ROW_LENGTH 1024

// How far a bird sees. The flock fills the same space at any count, so this keeps the number of neighbours the same.
float reach_for(uint count) {
  return 2.5f / cbrt(count + 100.0f);
}

// A bird beyond the end of a row counts as in its last cell.
int3 cell_at(float3 p, float reach) {
  return clamp(convert_int3(p * (1 / reach) + ROW_LENGTH / 2), 1, ROW_LENGTH - 3);
}

// Whole rows wrap, at a power of two, and leave room after them for their length. With these strides, no two of a
// cell's nine runs overlap.
uint cell_number(int3 at, uint cells) {
  const uint3 c = as_uint3(at);
  const uint row_starts = 0x80000000u >> clz(cells - ROW_LENGTH);
  return ((331 * c.y + 51967 * c.z) & (row_starts - 1)) + c.x;
}

typedef struct {
  uint first, end, stride;
} Run;

Run run_of_three(int3 middle, global const uint* cell_start, uint cells) {
  const uint number = cell_number(middle, cells);
  const uint first = cell_start[number - 1], end = cell_start[number + 2];
  return (Run){first, end, 1 + (end - first) / LONGEST_RUN};
}

// Sorting moves the birds about, so this is also where the falcon finds its quarry, bird 0.
kernel void gather_sorted(global float4* pos_next, global float4* vel_next, global float4* quarry,
                          global const float4* pos, global const float4* vel, global const uint* order) {
  const uint i = get_global_id(0);
  const float4 p = pos[order[i]];
  pos_next[i] = p;
  vel_next[i] = vel[order[i]];
  if (p.w == 0) vstore3(p.xyz, 0, (global float*)quarry);
}

// The first bird in or after each cell, by bisection.
kernel void find_cell_starts(global uint* cell_start, global const uint* cell, uint count) {
  const uint wanted = get_global_id(0);
  uint first = 0;
  for (uint left = count; left > 1; left -= left / 2) first += cell[first + left / 2 - 1] < wanted ? left / 2 : 0;
  cell_start[wanted] = first + (cell[first] < wanted);
}
