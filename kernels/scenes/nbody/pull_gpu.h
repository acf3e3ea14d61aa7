// The force sum for any GPU. Each pair is computed once and pulls both ways. A work-group keeps one tile of bodies in
// registers and meets another, a row at a time. In each turn a work-item pulls one body of the row with all of its own,
// and moves on to the next; so no two ever add to the same sum.
#pragma once

#include "fixed_field.h"
#include "gravity.h"

#define PAIR_TILE 512
#define ROW (KS_MAX_GROUP >= 64 ? 64 : KS_MAX_GROUP >= 8 ? 8 : 1)  // one of AMD's wavefronts
#define OWN 8  // a work-item's bodies and their sums must fit the registers of Intel's GPUs

// Where a tile meets itself, a work-item's body number `same` is also in the row.
static inline __attribute__((always_inline)) void go_round_row(const float4* own, float3* own_sums,
                                                               local const float4* row, local float4* row_sums,
                                                               float softening2, bool meets_itself, uint same) {
#pragma unroll 1
  for (uint turn = 0; turn < ROW; ++turn) {
    const uint place = get_local_id(0) ^ turn;
    const float4 other = row[place];
    float4 sum = row_sums[place];
#pragma unroll
    for (uint slot = 0; slot < OWN; ++slot) {
      const float3 d = own[slot].xyz - other.xyz;
      float inverse = inverse_root(d.x * d.x + (d.y * d.y + (d.z * d.z + softening2)));
      if (meets_itself && turn == 0 && slot == same) inverse = 0;
      const float cubed = inverse * inverse * inverse;
      if (!meets_itself) own_sums[slot] -= other.w * cubed * d;
      sum.xyz += own[slot].w * cubed * d;
      sum.w += own[slot].w * inverse;  // negated later: Intel's compiler for CPUs loses a negated mass at a barrier
    }
    row_sums[place] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
  }
}

// Row `gap` of the range pairs each tile with the one that is `gap` further round the ring of tiles.
kernel __attribute__((reqd_work_group_size(ROW, 1, 1))) void pull_in_groups(global long* fixed_field,
                                                                            global const float4* midway, uint tiles,
                                                                            float softening,
                                                                            global const float* scales) {
  local float4 row[ROW], row_sums[ROW];
  const uint lane = get_local_id(0), first = (get_global_id(0) - lane) * OWN, stride = tiles * PAIR_TILE;
  const uint a = first / PAIR_TILE, gap = get_global_id(1), b = (a + gap) % tiles;
  if (2 * gap == tiles && a > b) return;  // opposite tiles would meet twice
  const float softening2 = softening_squared(softening, scales);

  float4 own[OWN];
  float3 own_sums[OWN];
#pragma unroll
  for (uint slot = 0; slot < OWN; ++slot) own[slot] = midway[first + slot * ROW + lane], own_sums[slot] = 0;

#pragma unroll 1
  for (uint start = b * PAIR_TILE; start < (b + 1) * PAIR_TILE; start += ROW) {
    row[lane] = midway[start + lane], row_sums[lane] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (gap == 0)
      go_round_row(own, own_sums, row, row_sums, softening2, true, (start - first) / ROW);
    else
      go_round_row(own, own_sums, row, row_sums, softening2, false, 0);
    const float4 sum = row_sums[lane];
    add_acceleration(fixed_field + start + lane, stride, sum.xyz);
    add_fixed(fixed_field + 3 * stride + start + lane, stride, gap == 0 ? -sum.w / 2 : -sum.w);
  }
#pragma unroll
  for (uint slot = 0; slot < OWN; ++slot)
    add_acceleration(fixed_field + first + slot * ROW + lane, stride, own_sums[slot]);
}
