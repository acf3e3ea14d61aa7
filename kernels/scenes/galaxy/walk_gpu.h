// The walk for GPUs. Neighbours need nearly the same cells, so a work-group walks once for all its bodies, as in
// Bonsai (Bedorf, Gaburov and Portegies Zwart, 2012). In each round every work-item judges another cell, and then all
// of them sum the cells that passed.
#pragma once

#include "walk.h"

#define TEAM (KS_MAX_GROUP >= 32 ? 32 : KS_MAX_GROUP >= 8 ? 8 : 1)  // a bit each in a uint
#define PER_ITEM 2
#define STACK 384

enum { FAR, NEAR, SPLIT, VERDICTS };

// The box round the team would be quicker to test. But where the curve jumps it holds much else, which would be opened.
static inline float distance2_to_nearest(float3 point, local const float4* bodies) {
  float least = INFINITY;
#pragma unroll 8
  for (uint i = 0; i < TEAM * PER_ITEM; ++i) least = min(least, dot3(bodies[i].xyz - point, bodies[i].xyz - point));
  return least;
}

kernel __attribute__((reqd_work_group_size(TEAM, 1, 1))) void walk_in_teams(
    global float4* field, global float4* rough_field, global const Cell* cells, global const float4* sorted,
    global const uint* order, uint root, uint count, int rough, float opening_angle, float softening,
    global const float* scales) {
  local float4 bodies[TEAM * PER_ITEM];
  local uint stack[STACK], votes[VERDICTS];
  local Moments far_cells[TEAM];
  local uint2 near_leaves[TEAM];

  const uint lane = get_local_id(0);
  const Walkers walkers =
      walkers_from((get_global_id(0) - lane) * PER_ITEM, TEAM * PER_ITEM, count, rough, opening_angle, rough_field);
  const float softening2 = softening_squared(softening, scales);
  uint body[PER_ITEM];
  Packet at[PER_ITEM], sum[PER_ITEM];
#pragma unroll
  for (uint k = 0; k < PER_ITEM; ++k) {
    body[k] = walkers.first + (k * TEAM + lane) * walkers.stride;
    const float4 own = bodies[k * TEAM + lane] = sorted[min(body[k], walkers.last)];
    at[k] = (Packet){own.x, own.y, own.z}, sum[k] = (Packet){0};
  }
  if (lane == 0) stack[0] = root;

  for (uint pending = 1; pending > 0;) {
    // As the stack fills the team takes fewer cells. One at a time is depth first, which needs only DEEPEST more.
    const uint taken = min((int)pending, clamp(STACK - DEEPEST - (int)pending, 1, TEAM));
    pending -= taken;
    for (uint verdict = lane; verdict < VERDICTS; verdict += TEAM) votes[verdict] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    global const Cell* cell = cells + stack[pending + min(lane, taken - 1)];
    const bool opens =
        distance2_to_nearest(cell->moments.center.xyz, bodies) + softening2 < opening_distance2(cell, walkers);
    const uint verdict = !opens ? FAR : cell->children == NO_CHILDREN ? NEAR : SPLIT;
    if (lane < taken) atomic_or(votes + verdict, 1u << lane);
    barrier(CLK_LOCAL_MEM_FENCE);

    // The votes below a work-item's own give its place in the list, so the order of the sums is always the same.
    if (lane < taken) {
      const uint place = popcount(votes[verdict] & ((1u << lane) - 1));
      if (verdict == FAR) far_cells[place] = cell->moments;
      if (verdict == NEAR) near_leaves[place] = (uint2)(cell->first, cell->end);
      if (verdict == SPLIT) vstore2(cell->children + (uint2)(0, 1), place, stack + pending);
    }
    const uint far_count = popcount(votes[FAR]), near_count = rough ? 0 : popcount(votes[NEAR]);
    pending += 2 * popcount(votes[SPLIT]);
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint i = 0; i < far_count; ++i) {
#pragma unroll
      for (uint k = 0; k < PER_ITEM; ++k) add_cell(sum + k, at + k, far_cells[i], softening2);
    }
    for (uint i = 0; i < near_count; ++i) {
      for (uint other = near_leaves[i].x; other < near_leaves[i].y; ++other) {
#pragma unroll
        for (uint k = 0; k < PER_ITEM; ++k) add_body(sum + k, at + k, sorted[other], softening2, body[k] == other);
      }
    }
  }

#pragma unroll
  for (uint k = 0; k < PER_ITEM; ++k)
    put_field(field, rough_field, order, walkers, body[k], (float4)(sum[k].x, sum[k].y, sum[k].z, sum[k].w));
}
