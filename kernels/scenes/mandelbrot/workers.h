// A deep pixel may take millions of steps, and a desktop's driver kills a kernel that runs for long. So a crew of
// workers shares the pixels out, coarse to fine; each stops when its budget for the launch is spent, notes where it
// was, and goes on from there in the next launch.
#pragma once

#include "perturbation.h"
#include "view.h"

// In plain steps with doubles, for the whole crew.
#ifdef KS_CPU
#define STEPS_A_LAUNCH (1 << 24)
#else
#define STEPS_A_LAUNCH (1 << 30)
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

kernel void send_workers_back(global uint* counts, global ulong4* workers, global const uint* revision,
                              global const uint* painted, int2 resolution, uint sample, uint most_workers) {
  if (!needs_counting(sample, revision, painted)) return;
  const int2 pixel = (int2)(get_global_id(0), get_global_id(1));
  counts[field_index(pixel, resolution, sample)] = PENDING;
  const uint pixels = (resolution.x + 1) * (resolution.y + 1);
  for (uint i = pixel.y * (resolution.x + 1) + pixel.x; i < most_workers; i += pixels)
    workers[(sample > 0 ? most_workers : 0) + i] = 0;
}

kernel void count_by_perturbation(global uint* counts, global float* fractions, global ulong4* workers,
                                  global uint* unfinished, global const ulong4* placing, global const ulong2* orbit,
                                  global const int2* orbit_powers, global const ulong4* leaps,
                                  global const int4* leap_powers, uint leap_count, uint most_workers, uint crew,
                                  int2 resolution, int2 origin, int2 canvas, uint sample, float2 view_center,
                                  float4 view_axes, float pixel_mantissa, int pixel_exponent, uint iterations,
                                  float bailout, int julia, float2 julia_point) {
  const uint id = get_global_id(0);
  if (id >= crew) return;
  global worker_t* worker = (global worker_t*)workers + (sample > 0 ? most_workers : 0) + id;
  const placing_t place = *(global const placing_t*)placing;
  const reference_t reference = {orbit, orbit_powers, leaps, leap_powers, leap_count, place.first_end, place.second_end};
  const uint2 blocks = convert_uint2(resolution / COARSEST_SPACING + 1);
  const uint jobs = blocks.x * blocks.y * COARSEST_SPACING * COARSEST_SPACING;
  const wide_t zero = wide_of(complex_of(real_of(0), real_of(0)), POWER_OF_ZERO);
  const float2 c = julia ? julia_point : view_center;

  int budget = clamp(STEPS_A_LAUNCH / STEP_COST / crew, 64u, STEPS_A_LAUNCH > 1 << 24 ? 1u << 14 : 1u << 18);
  trail_t trail = {{worker->dz, worker->power}, worker->m, worker->n};
  uint job = id + worker->jobs_done * crew;
  for (; job < jobs; job += crew, trail.n = 0) {
    const int2 pixel = pixel_of_job(job, blocks);
    if (pixel.x > resolution.x || pixel.y > resolution.y) continue;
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
    const size_t i = field_index(pixel, resolution, sample);
    counts[i] = trail.n;
    fractions[i] = trail.n > 0 ? fraction_of(z.x, z.y, c.x, c.y, bailout) : 0;
  }
  const worker_t saved = {trail.dz.m, trail.dz.power, trail.m, trail.n, job / crew};
  *worker = saved;
  if (job < jobs) atomic_or(unfinished, 1);
}
