// The force sum for any device: as a textbook writes it, and tiled.
#pragma once

#include "gravity.h"

kernel void pull_textbook(global float4* field, global const float4* midway, uint count, float softening,
                          global const float* scales) {
  const uint i = get_global_id(0);
  const float softening2 = softening_squared(softening, scales);
  float3 acceleration = 0;
  float potential = 0;
  for (uint j = 0; j < count; ++j) {
    if (j == i) continue;
    const float3 d = midway[j].xyz - midway[i].xyz;
    const float inverse = rsqrt(dot(d, d) + softening2);
    acceleration += midway[j].w * inverse * inverse * inverse * d;
    potential -= midway[j].w * inverse;
  }
  field[i] = (float4)(acceleration, potential / 2);  // each pair is counted from both ends
}

#define TILE (KS_MAX_GROUP >= 64 ? 64 : KS_MAX_GROUP >= 8 ? 8 : 1)  // a power of two

static inline float4 add_pull(float4 sum, float4 body, float4 other, float softening2) {
  const float3 d = other.xyz - body.xyz;
  const float inverse = inverse_root(d.x * d.x + (d.y * d.y + (d.z * d.z + softening2)));
  const float depth = other.w * inverse;
  return (float4)(sum.xyz + depth * (inverse * inverse) * d, sum.w - depth);
}

// Each work-group stages a tile of bodies in local memory, so a position is read from global memory once per
// group, not once per body.
kernel __attribute__((reqd_work_group_size(TILE, 1, 1))) void pull_tiled(global float4* field,
                                                                         global const float4* midway, uint count,
                                                                         float softening, global const float* scales) {
  local float4 tile[TILE];
  const uint i = get_global_id(0), lane = get_local_id(0);
  const float4 body = midway[i];
  const float softening2 = softening_squared(softening, scales);
  float4 sum = 0;
  for (uint first = 0; first < count; first += TILE) {
    tile[lane] = midway[first + lane];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (first == i - lane) {
      for (uint j = 1; j < TILE; ++j) sum = add_pull(sum, body, tile[lane ^ j], softening2);  // all but itself
    } else {
#pragma unroll 16
      for (uint j = 0; j < TILE; ++j) sum = add_pull(sum, body, tile[j], softening2);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (i < count) field[i] = (float4)(sum.xyz, sum.w / 2);
}
