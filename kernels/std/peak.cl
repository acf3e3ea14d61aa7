// A device's ceilings: one kernel does nothing but multiply and add, and one nothing but copy.

#include "real.h"

#ifdef KS_VECTORS
typedef real_line lanes;
#else
typedef real lanes;
#endif

// KS_CHAINS sums that do not wait for each other keep every multiply-add unit busy.
kernel void multiply_add(global lanes* results, float factor, int turns) {
  lanes sums[KS_CHAINS];
#pragma unroll
  for (int chain = 0; chain < KS_CHAINS; ++chain) sums[chain] = (real)(get_global_id(0) + chain);
  for (int turn = 0; turn < turns; ++turn) {
#pragma unroll
    for (int i = 0; i < KS_STEPS * KS_CHAINS; ++i) sums[i % KS_CHAINS] = sums[i % KS_CHAINS] * factor + factor;
  }
#pragma unroll
  for (int chain = 1; chain < KS_CHAINS; ++chain) sums[0] += sums[chain];
  results[get_global_id(0)] = sums[0];
}

kernel void copy(global const float4* restrict from, global float4* restrict to) {
  to[get_global_id(0)] = from[get_global_id(0)];
}
