// A deep pixel may take millions of steps, and a desktop's driver kills a kernel that runs for long. So each
// worker stops when its budget for the launch is spent, notes where it was, and goes on from there in the
// next launch. A CPU has a few workers, who take tiles or pixels in turn, coarse to fine. A GPU has one for each
// pixel, and those on the coarser grids get larger budgets, so that they too finish first.
#pragma once

#include "jobs.h"

#if defined(KS_CPU) && defined(KS_FAST_FP64) && !float_pairs && lockstep
#define IN_LOCKSTEP
#include "lockstep.h"
#endif

// Budgets are in plain steps with doubles.
#ifdef KS_CPU
#define GROUP 1
#define STEPS_A_LAUNCH (1 << 24)
#define MOST_STEPS_A_WORKER (1 << 20)
#define STEPS_IN_LOCKSTEP (1 << 22)  // for each worker
#define PRIORITY(spacing) 1
#else
#define GROUP (KS_MAX_GROUP < 64 ? KS_MAX_GROUP : 64)
#define STEPS_A_LAUNCH (1 << 30)
#define MOST_STEPS_A_WORKER (1 << 16)
#define PRIORITY(spacing) (spacing)
#endif

// Of the coarsest grid that has this pixel: the lowest bit that is set in either coordinate.
int grid_spacing(int2 pixel) {
  const int bits = pixel.x | pixel.y | COARSEST_SPACING;
  return bits & -bits;
}

int allowance_for(uint busy_groups) {
  return clamp(STEPS_A_LAUNCH / GROUP / max(busy_groups, 1u), 1u, (uint)MOST_STEPS_A_WORKER) / STEP_COST + 1;
}

kernel void send_workers_back(global uint* counts, global ulong4* workers, uint crew, global ulong* tiles,
                              global uint* tiles_taken, global int* allowance, global const uint* revision,
                              global const uint* painted, int2 resolution, uint sample) {
  const int2 pixel = (int2)(get_global_id(0), get_global_id(1));
  const uint id = pixel.y * (resolution.x + 1) + pixel.x;
  if (id == 0) *allowance = allowance_for(crew / GROUP);
  if (!needs_counting(sample, revision, painted)) return;
  counts[field_index(pixel, resolution, sample)] = PENDING;
  if (id == 0) *tiles_taken = 0;
  for (uint i = id; i < crew; i += (resolution.x + 1) * (resolution.y + 1)) {
    workers[i] = 0;
#ifdef IN_LOCKSTEP
    empty_tile((global tile_t*)tiles + i);
#endif
  }
}

// The fewer are still at work, the longer each may go on.
kernel void share_out_budget(global int* allowance, global const uint* unfinished) {
  *allowance = allowance_for(*unfinished);
}

// Worker `id` takes every crew-th job. Returns whether it has more to do.
bool work(global worker_t* workers, uint id, uint crew, int budget, const picture_t* picture) {
  trail_t trail = trail_of(workers[id]);
  uint job = id + workers[id].jobs_done * crew;
  if (job >= picture->jobs) return false;
  for (; job < picture->jobs; job += crew, trail.n = 0) {
    wide_t dc;
    size_t index;
    float2 z;
    if (!take_job(job, &trail, &dc, &index, picture)) continue;
    if (!follow(&trail, &z, &budget, dc, &picture->reference)) break;
    hand_in(index, trail.n, z, picture);
  }
  workers[id] = worker_at(trail, job / crew);
  return job < picture->jobs;
}

kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void count_by_perturbation(
    global uint* counts, global float* fractions, global ulong4* workers, uint crew, global ulong* tiles,
    global uint* tiles_taken, global uint* unfinished, global const int* allowance, global const ulong4* placing,
    global const ulong2* orbit, global const int2* orbit_powers, global const ulong4* leaps,
    global const int4* leap_powers, uint leap_count, int2 resolution, int2 origin, int2 canvas, uint sample,
    float2 view_center, float4 view_axes, float pixel_mantissa, int pixel_exponent, uint iterations, float bailout,
    int julia, float2 julia_point) {
  local int group_is_busy;
  if (get_local_id(0) == 0) group_is_busy = false;
  barrier(CLK_LOCAL_MEM_FENCE);

  const placing_t place = *(global const placing_t*)placing;
  const picture_t picture = {{orbit, orbit_powers, leaps, leap_powers, leap_count, place.first_end, place.second_end,
                              iterations, (rough)bailout * bailout},
                             counts,
                             fractions,
                             resolution,
                             origin,
                             canvas,
                             sample,
                             jobs_in(blocks_in(resolution)),
                             {real_of_bits(place.offset_x), real_of_bits(place.offset_y)},
                             view_axes,
                             pixel_mantissa,
                             pixel_exponent,
                             julia,
                             julia ? julia_point : view_center,
                             bailout};
  const uint id = get_global_id(0);
#ifdef IN_LOCKSTEP
  const bool is_busy = work_in_lockstep((global tile_t*)tiles + id, tiles_taken, STEPS_IN_LOCKSTEP, &picture);
#else
  const int budget =
      min(*allowance * PRIORITY(grid_spacing(pixel_of_job(id, blocks_in(resolution)))), MOST_STEPS_A_WORKER);
  const bool is_busy = work((global worker_t*)workers, id, crew, budget, &picture);
#endif
  if (is_busy && !atomic_xchg(&group_is_busy, true)) atomic_inc(unfinished);
}
