// The force sum for NVIDIA GPUs. Each pair is computed once and pulls both ways. A warp keeps one tile of
// bodies in registers and meets another, 32 bodies at a time: each lane takes one of those, pulls it with all
// of its own, and hands the running sum to its neighbour, until every sum has been round the warp.
#pragma once

#include "fixed_field.h"
#include "gravity.h"

#define WARP 32
#define PER_LANE 16
#define WARP_TILE (WARP * PER_LANE)

static inline float from_lane(float value, uint lane) {
  float result;
  __asm__ volatile("shfl.sync.idx.b32 %0, %1, %2, 31, -1;" : "=f"(result) : "f"(value), "r"(lane));
  return result;
}

// Returns the field at others[lane]. A tile that meets itself has the bodies `same_slot` on both sides.
static inline __attribute__((always_inline)) float4 go_round_warp(const float4* own, float3* own_sums,
                                                                  local const float4* others, float softening2,
                                                                  bool meets_itself, uint same_slot) {
  const uint lane = get_local_id(0), neighbour = (lane + 1) % WARP;
  float4 sum = 0;
#pragma unroll 1
  for (uint turn = 0; turn < WARP; ++turn) {
    const float4 other = others[lane + turn];
#pragma unroll
    for (uint slot = 0; slot < PER_LANE; ++slot) {
      const float3 d = other.xyz - own[slot].xyz;
      float inverse = inverse_root(fma(d.x, d.x, fma(d.y, d.y, fma(d.z, d.z, softening2))));
      if (meets_itself && turn == 0 && slot == same_slot) inverse = 0;
      const float cubed = inverse * inverse * inverse;
      if (!meets_itself) own_sums[slot] += other.w * cubed * d;
      sum.xyz -= own[slot].w * cubed * d;
      sum.w -= own[slot].w * inverse;
    }
    sum = (float4)(from_lane(sum.x, neighbour), from_lane(sum.y, neighbour), from_lane(sum.z, neighbour),
                   from_lane(sum.w, neighbour));
  }
  return sum;
}

// Group (a, gap) pairs tile a with the tile `gap` further round the ring of tiles.
kernel __attribute__((reqd_work_group_size(WARP, 1, 1))) void pull_in_warps(global long* fixed_field,
                                                                            global const float4* midway, uint tiles,
                                                                            float softening,
                                                                            global const float* scales) {
  const uint a = get_global_id(0) / WARP, gap = get_global_id(1), b = (a + gap) % tiles;
  if (2 * gap == tiles && a > b) return;  // opposite tiles would meet twice
  const uint lane = get_local_id(0), stride = tiles * WARP_TILE;
  const float softening2 = softening_squared(softening, scales);

  float4 own[PER_LANE];
  float3 own_sums[PER_LANE];
#pragma unroll
  for (uint slot = 0; slot < PER_LANE; ++slot) {
    own[slot] = midway[a * WARP_TILE + slot * WARP + lane];
    own_sums[slot] = 0;
  }

  local float4 others[2 * WARP];  // twice over, so that no index has to wrap
#pragma unroll 1
  for (uint slot = 0; slot < PER_LANE; ++slot) {
    const uint j = b * WARP_TILE + slot * WARP + lane;
    others[lane] = others[lane + WARP] = midway[j];
    barrier(CLK_LOCAL_MEM_FENCE);
    const float4 sum = gap == 0 ? go_round_warp(own, own_sums, others, softening2, true, slot)
                                : go_round_warp(own, own_sums, others, softening2, false, slot);
    barrier(CLK_LOCAL_MEM_FENCE);
    add_acceleration(fixed_field + j, stride, sum.xyz);
    add_fixed(fixed_field + 3 * stride + j, stride, gap == 0 ? sum.w / 2 : sum.w);
  }
#pragma unroll
  for (uint slot = 0; slot < PER_LANE; ++slot)
    add_acceleration(fixed_field + a * WARP_TILE + slot * WARP + lane, stride, own_sums[slot]);
}
