// From particles to a surface. A grid of nodes, about a spacing apart, records how full of liquid each spot
// is; the surface is where that crosses a threshold. Each voxel keeps its eight corners in eight bytes, so a
// step along a ray is one load, and usually one comparison.
#pragma once

#include "camera_ray.h"
#include "neighbours.h"

#define SURFACE_FULLNESS 0.4f

typedef struct {
  int3 nodes;
  float3 nodes_per_unit;
} Voxels;

Voxels voxels_for(float spacing) {
  // The widest spacing divides the tank exactly, and the last bit of a quotient differs between devices.
  const int3 gaps = convert_int3(TANK_SIZE / spacing + 1e-3f);
  return (Voxels){gaps + 1, convert_float3(gaps) / TANK_SIZE};
}

int node_index(int3 node, Voxels voxels) {
  return node.x + voxels.nodes.x * (node.y + voxels.nodes.y * node.z);
}

int3 node_of(uint i, Voxels voxels) {
  const uint row = i / voxels.nodes.x;
  return (int3)(i % voxels.nodes.x, row % voxels.nodes.y, row / voxels.nodes.y);
}

// x is 1 in the liquid and 0 in the air; y is the same for foam.
kernel void measure_fullness(global float2* fullness, global const float4* pos, global const float4* vel,
                             global const uint* cell_start, global const float* spacing, uint count) {
  const Voxels voxels = voxels_for(*spacing);
  const int3 node = node_of(get_global_id(0), voxels);
  if (node.z >= voxels.nodes.z) return;
  const Grid grid = grid_for(*spacing);
  const float3 p = TANK_LOW + convert_float3(node) / voxels.nodes_per_unit;
  const float per_reach = 1 / (REACH * *spacing);
  floatn liquid = 0, froth = 0;
  FOR_EACH_BATCH_NEAR(cell_at(p, grid), j, end) {
    const Batch other = run_batch(pos, j, count);
    const floatn x = p.x - other.x, y = p.y - other.y, z = p.z - other.z;
    const floatn near = 1 - (x * x + y * y + z * z) * (per_reach * per_reach);
#ifndef KS_CPU
    if (near <= 0) continue;
#endif
    // A lonely particle stands for more room than a crowded one, which keeps spray in sight.
    const floatn weight = only_before(end, j, POSITIVE(near * near * near) / other.w);
    liquid += weight;
    froth += weight * run_batch(vel, j, count).w;
  }
  // A node on a wall has liquid on one side only.
  const float3 share = node == 0 || node == voxels.nodes - 1 ? (float3)0.5f : (float3)1;
  const float scale = 315 / (64 * M_PI_F * REACH * REACH * REACH) / (share.x * share.y * share.z);
  fullness[get_global_id(0)] = scale * (float2)(lane_sum(liquid), lane_sum(froth));
}

// Packs each voxel's corners and, near the surface, finds the outward slope (xyz) and the foam (w).
kernel void shape_surface(global uchar8* corners, global float4* slope, global const float2* fullness,
                          global const float* spacing) {
  const Voxels voxels = voxels_for(*spacing);
  const int i = get_global_id(0);
  const int3 node = node_of(i, voxels), stride = (int3)(1, voxels.nodes.x, voxels.nodes.x * voxels.nodes.y);
  if (node.z >= voxels.nodes.z) return;
  const int3 up = node < voxels.nodes - 1 ? stride : 0, down = node > 0 ? -stride : 0;
  global const float2* here = fullness + i;

  float8 level = (float8)(here[0].x, here[up.x].x, here[up.y].x, here[up.x + up.y].x, here[up.z].x, here[up.z + up.x].x,
                          here[up.z + up.y].x, here[up.z + up.y + up.x].x) *
                 (127.5f / SURFACE_FULLNESS);
  corners[i] = convert_uchar8(convert_int8(LESSER(level, (float8)255)));

  // Sobel's operator, which averages across the slope and so hides the single particles.
  float3 outward = 0;
#pragma unroll
  for (int n = 0; n < 27; ++n) {
    const int x = n % 3 - 1, y = n / 3 % 3 - 1, z = n / 9 - 1;
    const int offset = (x < 0 ? down.x : x * up.x) + (y < 0 ? down.y : y * up.y) + (z < 0 ? down.z : z * up.z);
    outward -= here[offset].x * (float3)(x, y, z);
  }
  slope[i] = (float4)(outward, here[0].y);
}

typedef struct {
  global const uchar8* corners;
  global const float4* slope;
  Voxels voxels;
} Liquid;

// Above 0 in the liquid. `at` is in voxels.
float wetness(const Liquid* liquid, float3 at) {
  const int3 node = convert_int3(at);
  const uchar8 packed = liquid->corners[node_index(node, liquid->voxels)];
  if (as_ulong(packed) == 0) return -127.5f;
  if (as_ulong(packed) == ~0UL) return 127.5f;
  const float3 t = at - convert_float3(node);
  const float8 cube = convert_float8(convert_int8(packed));
  const float4 square = cube.lo + t.z * (cube.hi - cube.lo);
  const float2 line = square.lo + t.y * (square.hi - square.lo);
  return line.x + t.x * (line.y - line.x) - 127.5f;
}

float3 to_voxels(const Liquid* liquid, float3 p) {
  return (inside_tank(p) - TANK_LOW) * (0.99999f * liquid->voxels.nodes_per_unit);
}

float4 slope_at(const Liquid* liquid, float3 p) {
  const float3 at = to_voxels(liquid, p);
  const int3 node = convert_int3(at);
  const float3 t = at - convert_float3(node);
  const int y = liquid->voxels.nodes.x, z = y * liquid->voxels.nodes.y;
  global const float4* s = liquid->slope + node_index(node, liquid->voxels);
  const float8 front = (1 - t.y) * (float8)(s[0], s[1]) + t.y * (float8)(s[y], s[y + 1]);
  const float8 back = (1 - t.y) * (float8)(s[z], s[z + 1]) + t.y * (float8)(s[z + y], s[z + y + 1]);
  const float8 line = front + t.z * (back - front);
  return line.lo + t.x * (line.hi - line.lo);
}

// How far a ray, which is `wet` or not, goes before it crosses the surface; `limit` if it does not by then.
float march(const Liquid* liquid, Ray ray, float limit, bool wet) {
  const int strides = (int)(limit * liquid->voxels.nodes_per_unit.x) + 1;
  const float3 from = to_voxels(liquid, ray.origin);
  const float3 stride = (to_voxels(liquid, ray.origin + limit * ray.direction) - from) * (0.99999f / strides);
  for (int n = 1; n <= strides; ++n) {
    float after = wetness(liquid, from + (float)n * stride);
    if ((after > 0) == wet) continue;
    // One bisection, then a straight line between the two sides.
    float start = n - 0.5f, before = wetness(liquid, from + start * stride);
    if ((before > 0) != wet) {
      after = before;
      start -= 0.5f;
      before = wetness(liquid, from + start * stride);
    }
    return limit / strides * (start + ((before > 0) == wet ? 0.5f * before / (before - after) : 0.25f));
  }
  return limit;
}
