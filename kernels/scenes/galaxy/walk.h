// The force sum of Barnes and Hut (1986): a cell that is far enough away pulls as a whole, and any other is opened.
// On a CPU sixteen neighbours walk the tree together, one to a lane; on a GPU this is the plain twin of walk_gpu.h.
#pragma once

#define CPU_LANES 16
#include "../nbody/gravity.h"
#include "lanes.h"
#include "tree.h"

// As a field, x, y and z are the acceleration and w the potential.
typedef struct {
  floatn x, y, z, w;
} Packet;

#define INLINE static inline __attribute__((always_inline))

INLINE void add_body(Packet* field, const Packet* at, float4 body, float softening2, intn is_itself) {
  const floatn x = body.x - at->x, y = body.y - at->y, z = body.z - at->z;
  const floatn inverse = is_itself ? 0 : inverse_root(x * x + (y * y + (z * z + softening2)));
  const floatn depth = body.w * inverse, pull = depth * inverse * inverse;
  field->x += pull * x, field->y += pull * y, field->z += pull * z, field->w -= depth;
}

// Taylor's series of the softened potential, as far as the quadrupole. It takes the direction n in place of the
// offset, so that no power of a distance is too large for a float.
INLINE void add_cell(Packet* field, const Packet* at, Moments cell, float softening2) {
  const floatn x = cell.center.x - at->x, y = cell.center.y - at->y, z = cell.center.z - at->z;
  const floatn inverse = inverse_root(x * x + (y * y + (z * z + softening2))), inverse2 = inverse * inverse;
  const floatn nx = x * inverse, ny = y * inverse, nz = z * inverse;
  // The matrix of second moments times n, and n times that.
  const floatn qx = cell.squares.x * nx + cell.products.z * ny + cell.products.y * nz;
  const floatn qy = cell.products.z * nx + cell.squares.y * ny + cell.products.x * nz;
  const floatn qz = cell.products.y * nx + cell.products.x * ny + cell.squares.z * nz;
  const floatn along = qx * nx + qy * ny + qz * nz;
  const floatn radial = inverse2 * (cell.center.w + 1.5f * inverse2 * (5 * along - cell.squares.w));
  const floatn sideways = -3 * inverse2 * inverse2;
  field->x = radial * nx + (sideways * qx + field->x);
  field->y = radial * ny + (sideways * qy + field->y);
  field->z = radial * nz + (sideways * qz + field->z);
  field->w -= inverse * (cell.center.w + 0.5f * inverse2 * (3 * along - cell.squares.w));
}

// Each step walks the tree twice. The first walk is rough, and only for every SAMPLE-th body. It leaves out the nearest
// leaves: the pull of a close companion says nothing of the bodies round about.
#define SAMPLE 32

// Some bodies that walk together: `first` to `last` in the sorted order, of which every `stride`-th takes part.
typedef struct {
  uint first, last, stride;
  float narrowness;  // 1 / the opening angle, squared
  float strictness;  // see opening_distance2
} Walkers;

static inline Walkers walkers_from(uint index, uint how_many, uint count, bool rough, float opening_angle,
                                   global const float4* rough_field) {
  const uint stride = rough ? SAMPLE : 1, first = index * stride;
  const uint last = min(first + (how_many - 1) * stride, count - 1);
  if (rough) return (Walkers){first, last, stride, 1, 0};
  float weakest2 = INFINITY;
  for (uint sample = first / SAMPLE; sample <= min(last / SAMPLE + 1, (count - 1) / SAMPLE); ++sample)
    weakest2 = LESSER(dot3(rough_field[sample].xyz, rough_field[sample].xyz), weakest2);
  const float angle2 = opening_angle * opening_angle;
  const float tolerance = 0.0016f * angle2 * angle2 * rough_power(weakest2, 0.5f);
  return (Walkers){first, last, stride, 1 / angle2, rough_power(tolerance, -0.4f)};
}

// The square of the distance within which a cell must be opened. There are two tests:
// - Its radius must look smaller than the opening angle, or the series would not converge.
// - The first term that the series leaves out, squares.w * radius / distance^5, must be under a tolerance that follows
//   the walkers' whole acceleration. So cells that matter are summed more finely, and any cloud gets the same error.
//   Solved for distance^2, that is roughness * strictness. Where pulls cancel it would know no end, so it has one.
static inline float opening_distance2(global const Cell* cell, Walkers walkers) {
  if (cell->first <= walkers.last && walkers.first < cell->end) return INFINITY;  // no body may pull on itself
  const float by_angle = cell->radius2 * walkers.narrowness, by_error = cell->roughness * walkers.strictness;
  return GREATER(LESSER(by_error, 256 * by_angle), by_angle);
}

static inline void put_field(global float4* field, global float4* rough_field, global const uint* order,
                             Walkers walkers, uint body, float4 sum) {
  if (body > walkers.last) return;
  if (walkers.stride == SAMPLE)
    rough_field[body / SAMPLE] = sum;
  else
    field[order[body]] = (float4)(sum.xyz, sum.w / 2);  // each pair is counted from both ends
}

#define LANE(vector) ((float*)&(vector))[LANES > 1 ? lane : 0]

kernel void walk(global float4* field, global float4* rough_field, global const Cell* cells,
                 global const float4* sorted, global const uint* order, uint root, uint count, int rough,
                 float opening_angle, float softening, global const float* scales) {
  const Walkers walkers = walkers_from(get_global_id(0) * LANES, LANES, count, rough, opening_angle, rough_field);
  const float softening2 = softening_squared(softening, scales);
  const uintn body = walkers.first + LANE_INDEX * walkers.stride;
  Packet at, sum = {0};
  for (uint lane = 0; lane < LANES; ++lane) {
    const float4 own = sorted[min(walkers.first + lane * walkers.stride, walkers.last)];
    LANE(at.x) = own.x, LANE(at.y) = own.y, LANE(at.z) = own.z;
  }

  uint stack[DEEPEST + 1];
  stack[0] = root;
  for (uint pending = 1; pending > 0;) {
    global const Cell* cell = cells + stack[--pending];
    const float4 center = cell->moments.center;
    const floatn x = center.x - at.x, y = center.y - at.y, z = center.z - at.z;
    if (!any_lane(x * x + (y * y + (z * z + softening2)) < opening_distance2(cell, walkers))) {
      add_cell(&sum, &at, cell->moments, softening2);
    } else if (cell->children == NO_CHILDREN) {
      for (uint other = cell->first; other < cell->end && !rough; ++other)
        add_body(&sum, &at, sorted[other], softening2, body == other);
    } else {
      stack[pending++] = cell->children + 1;
      stack[pending++] = cell->children;
    }
  }

  for (uint lane = 0; lane < LANES; ++lane) {
    put_field(field, rough_field, order, walkers, walkers.first + lane * walkers.stride,
              (float4)(LANE(sum.x), LANE(sum.y), LANE(sum.z), LANE(sum.w)));
  }
}
