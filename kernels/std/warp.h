// What the 32 lanes of an NVIDIA warp can tell each other without local memory. All of them must make each call.
#pragma once

#define WARP 32

static inline void warp_barrier(void) {
  __asm__ volatile("bar.warp.sync -1;" ::: "memory");
}

// A bit for each lane whose answer is not zero.
static inline uint lanes_that_say(uint answer) {
  uint lanes;
  __asm__ volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, -1; }"
                   : "=r"(lanes)
                   : "r"(answer));
  return lanes;
}

// A bit for each lane whose answer is zero if ours is, and not if ours is not.
static inline uint lanes_that_agree(uint answer) {
  uint lanes;
  __asm__ volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, -1; @!p not.b32 %0, %0; }"
                   : "=r"(lanes)
                   : "r"(answer));
  return lanes;
}

static inline uint value_of_lane(uint value, uint lane) {
  uint result;
  __asm__ volatile("shfl.sync.idx.b32 %0, %1, %2, 31, -1;" : "=r"(result) : "r"(value), "r"(lane));
  return result;
}

// The sum of the values of this lane and those below it.
static inline uint sum_up_to_lane(uint value) {
#pragma unroll
  for (uint reach = 1; reach < WARP; reach *= 2) {
    __asm__ volatile("{ .reg .pred p; .reg .b32 t; shfl.sync.up.b32 t|p, %0, %1, 0, -1; @p add.u32 %0, %0, t; }"
                     : "+r"(value)
                     : "r"(reach));
  }
  return value;
}
