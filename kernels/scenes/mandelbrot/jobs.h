// A job is one pixel of a deep picture. They are numbered coarse to fine.
#pragma once

#include "perturbation.h"
#include "view.h"

// What engine/sources/reference_orbit.cpp says of the reference.
typedef struct {
  ulong offset_x, offset_y;  // doubles: from the reference to the view's centre, over 2^pixel_exponent
  ulong first_end, second_end;
} placing_t;

// All that is the same for every pixel.
typedef struct {
  reference_t reference;
  global uint* counts;
  global float* fractions;
  int2 resolution, origin, canvas;
  uint sample, jobs;
  complex_t center;  // from the reference, over 2^pixel_exponent
  float4 view_axes;
  float pixel_mantissa;
  int pixel_exponent;
  bool julia;
  float2 c;  // roughly
  float bailout;
} picture_t;

DEFINE_FRACTION(fraction_of, float)

uint even_bits(uint x) {
  return (x & 1) | (x >> 1 & 2) | (x >> 2 & 4);
}

// First the corner of each block of 16x16 pixels, then the three pixels that halve that spacing, and so on
// down. Within a block they follow a Z curve, so that neighbouring work-items have neighbouring pixels.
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

uint2 blocks_in(int2 resolution) {
  return convert_uint2(resolution / COARSEST_SPACING + 1);
}
uint jobs_in(uint2 blocks) {
  return blocks.x * blocks.y * COARSEST_SPACING * COARSEST_SPACING;
}

// From the reference to a pixel of the canvas, over 2^pixel_exponent.
complex_t offset_of(int2 pixel, const picture_t* picture) {
  const float2 position = convert_float2(pixel) + sample_position(picture->sample);
  const float2 offset = picture->pixel_mantissa * plane_offset(position, picture->canvas, picture->view_axes);
  return complex_sum(picture->center, complex_of(real_of(offset.x), real_of(offset.y)));
}

uint start_in_reference(const picture_t* picture) {
  return picture->julia ? picture->reference.first_end + 1 : 0;
}

// As in_main_bulbs, with a margin for the rounding of c.
bool is_in_main_bulbs(complex_t offset, const picture_t* picture) {
  if (picture->julia || BURNING_SHIP) return false;
  const complex_t c =
      complex_sum(plain_reference(&picture->reference, 1), complex_scaled(offset, picture->pixel_exponent));
  const real x = sum(c.x, real_of(-0.25f)), from_disc = sum(c.x, real_of(1));
  const real q = product_sum(x, x, c.y, c.y, real_of(0));
  return rough_of(product_sum(q, sum(q, x), -0.25f * c.y, c.y, real_of(0))) < -0x1p-40f ||
         rough_of(product_sum(from_disc, from_disc, c.y, c.y, real_of(-0.0625f))) < -0x1p-40f;
}

void hand_in(size_t index, uint count, float2 z, const picture_t* picture) {
  picture->counts[index] = count;
  picture->fractions[index] = count > 0 ? fraction_of(z.x, z.y, picture->c.x, picture->c.y, picture->bailout) : 0;
}

// Finds the job's dc and its place in the field, and starts its trail unless that is under way.
// Returns false if the pixel is off the edge, or needs no more counting.
bool take_job(uint job, trail_t* trail, wide_t* dc, size_t* index, const picture_t* picture) {
  const int2 pixel = pixel_of_job(job, blocks_in(picture->resolution));
  *index = field_index(pixel, picture->resolution, picture->sample);
  if (pixel.x > picture->resolution.x || pixel.y > picture->resolution.y || picture->counts[*index] != PENDING)
    return false;

  const complex_t offset = offset_of(picture->origin + pixel, picture);
  const wide_t point = normalised(offset, picture->pixel_exponent);
  const wide_t zero = wide_of(complex_of(real_of(0), real_of(0)), POWER_OF_ZERO);
  *dc = picture->julia ? zero : point;
  if (trail->n > 0) return true;

  trail->dz = picture->julia ? point : zero;
  trail->m = start_in_reference(picture);
  const bool is_inside = is_in_main_bulbs(offset, picture);
  if (is_inside) hand_in(*index, 0, 0, picture);
  return !is_inside;
}

// Where a worker stopped. As big as a ulong4.
typedef struct {
  complex_t dz;
  int power;
  uint m, n;
  uint jobs_done;
} worker_t;

trail_t trail_of(worker_t worker) {
  const trail_t trail = {{worker.dz, worker.power}, worker.m, worker.n};
  return trail;
}

worker_t worker_at(trail_t trail, uint jobs_done) {
  const worker_t worker = {trail.dz.m, trail.dz.power, trail.m, trail.n, jobs_done};
  return worker;
}
