// A deep pixel may take millions of steps, and a desktop's driver kills a kernel that runs for long. So each worker
// stops when its budget for the launch is spent, notes where it was, and goes on from there in the next launch.
// A CPU has a few workers, who take the pixels in turn, coarse to fine. A GPU has one for each pixel, and those
// on the coarser grids get larger budgets, so that they too finish first.
#pragma once

#include "perturbation.h"
#include "view.h"

// Budgets are in plain steps with doubles. The crew and the groups match the `run` lines in mandelbrot.cl.
#ifdef KS_CPU
#define CREW(jobs) 64
#define GROUP 1
#define STEPS_A_LAUNCH (1 << 24)
#define MOST_STEPS_A_WORKER (1 << 18)
#define PRIORITY(spacing) 1
#else
#define CREW(jobs) (jobs)
#define GROUP 64
#define STEPS_A_LAUNCH (1 << 30)
#define MOST_STEPS_A_WORKER (1 << 16)
#define PRIORITY(spacing) (spacing)
#endif

// As big as a ulong4.
typedef struct {
  complex_t dz;
  int power;
  uint m, n;
  uint jobs_done;
} worker_t;

// What engine/inputs/sources/reference_orbit.cpp says of the reference.
typedef struct {
  ulong offset_x, offset_y;  // doubles: from the reference to the view's centre, over 2^pixel_exponent
  ulong first_end, second_end;
} placing_t;

DEFINE_FRACTION(fraction_of, float)

uint even_bits(uint x) { return (x & 1) | (x >> 1 & 2) | (x >> 2 & 4); }

// First the corner of each block of 16x16 pixels, then the three pixels that halve that spacing, and so on down.
// Within a block they follow a Z curve, so that neighbouring work-items have neighbouring pixels.
int2 pixel_of_job(uint job, uint2 blocks) {
  const uint count = blocks.x * blocks.y;
  uint block = job;
  uint2 within = 0;
  if (job >= count) {
    uint cells = 1, spacing = COARSEST_SPACING / 2;
    for (; job >= 4 * cells * count; cells *= 4) spacing /= 2;
    job -= cells * count;
    const uint corner = job % 3 + 1, cell = job / 3 % cells;
    block = job / 3 / cells;
    within = spacing * (uint2)(2 * even_bits(cell) + corner % 2, 2 * even_bits(cell >> 1) + corner / 2);
  }
  return convert_int2(COARSEST_SPACING * (uint2)(block % blocks.x, block / blocks.x) + within);
}

uint2 blocks_in(int2 resolution) { return convert_uint2(resolution / COARSEST_SPACING + 1); }
uint jobs_in(uint2 blocks) { return blocks.x * blocks.y * COARSEST_SPACING * COARSEST_SPACING; }

int allowance_for(uint busy_groups) {
  return clamp(STEPS_A_LAUNCH / GROUP / max(busy_groups, 1u), 1u, (uint)MOST_STEPS_A_WORKER) / STEP_COST + 1;
}

kernel void send_workers_back(global uint* counts, global ulong4* workers, global int* allowance,
                              global const uint* revision, global const uint* painted, int2 resolution, uint sample) {
  const int2 pixel = (int2)(get_global_id(0), get_global_id(1));
  const uint id = pixel.y * (resolution.x + 1) + pixel.x, crew = CREW(jobs_in(blocks_in(resolution)));
  if (id == 0) *allowance = allowance_for(crew / GROUP);
  if (!needs_counting(sample, revision, painted)) return;
  counts[field_index(pixel, resolution, sample)] = PENDING;
  for (uint i = id; i < crew; i += (resolution.x + 1) * (resolution.y + 1)) workers[i] = 0;
}

// The fewer are still at work, the longer each may go on.
kernel void share_out_budget(global int* allowance, global const uint* unfinished) {
  *allowance = allowance_for(*unfinished);
}

kernel void count_by_perturbation(global uint* counts, global float* fractions, global ulong4* workers,
                                  global uint* unfinished, global const int* allowance, global const ulong4* placing,
                                  global const ulong2* orbit, global const int2* orbit_powers,
                                  global const ulong4* leaps, global const int4* leap_powers, uint leap_count,
                                  int2 resolution, int2 origin, int2 canvas, uint sample, float2 view_center,
                                  float4 view_axes, float pixel_mantissa, int pixel_exponent, uint iterations,
                                  float bailout, int julia, float2 julia_point) {
  local int group_is_busy;
  if (get_local_id(0) == 0) group_is_busy = false;
  barrier(CLK_LOCAL_MEM_FENCE);

  const placing_t place = *(global const placing_t*)placing;
  const reference_t reference = {orbit, orbit_powers, leaps, leap_powers, leap_count, place.first_end, place.second_end};
  const wide_t zero = wide_of(complex_of(real_of(0), real_of(0)), POWER_OF_ZERO);
  const float2 c = julia ? julia_point : view_center;
  const uint id = get_global_id(0), jobs = jobs_in(blocks_in(resolution)), crew = CREW(jobs);
  global worker_t* worker = (global worker_t*)workers + id;

  const int2 first = pixel_of_job(id, blocks_in(resolution)) | COARSEST_SPACING;
  int budget = min(*allowance * PRIORITY((first.x | first.y) & -(first.x | first.y)), MOST_STEPS_A_WORKER);
  trail_t trail = {{worker->dz, worker->power}, worker->m, worker->n};
  const uint resumed = id + worker->jobs_done * crew;
  uint job = resumed;
  for (; job < jobs; job += crew, trail.n = 0) {
    const int2 pixel = pixel_of_job(job, blocks_in(resolution));
    const size_t i = field_index(pixel, resolution, sample);
    if (pixel.x > resolution.x || pixel.y > resolution.y || counts[i] != PENDING) continue;
    const float2 position = convert_float2(origin + pixel) + sample_position(sample);
    const float2 offset = pixel_mantissa * plane_offset(position, canvas, view_axes);
    const wide_t point = normalised(complex_of(sum(real_of_bits(place.offset_x), real_of(offset.x)),
                                               sum(real_of_bits(place.offset_y), real_of(offset.y))),
                                    pixel_exponent);
    if (trail.n == 0) {
      trail.dz = julia ? point : zero;
      trail.m = julia ? reference.first_end + 1 : 0;
    }
    float2 z;
    if (!follow(&trail, &z, &budget, julia ? zero : point, &reference, iterations, (rough)bailout * bailout)) break;
    counts[i] = trail.n;
    fractions[i] = trail.n > 0 ? fraction_of(z.x, z.y, c.x, c.y, bailout) : 0;
  }
  const worker_t saved = {trail.dz.m, trail.dz.power, trail.m, trail.n, job / crew};
  if (resumed < jobs) *worker = saved;
  if (job < jobs && !atomic_xchg(&group_is_busy, true)) atomic_inc(unfinished);
}
