// Prefix sums that read each element once, by the decoupled look-back of Merrill and Garland (2016). A work-group posts
// its tile's total, and adds up those of the tiles before it, back to one that has posted a sum from the very start.
//
// It waits for other groups, which OpenCL does not promise to run meanwhile. NVIDIA's GPUs do, so only they come here.
// How far it looks back is a matter of timing, so only integers do: floats would round differently each time.

#include "warp.h"

#define WARPS (KS_GROUP / WARP)
#define ROWS (KS_TILE / KS_GROUP / 4)

// A post is one word, so that it arrives whole: a sum, and above it the number of the launch and which sum it is.
enum { OF_TILE, FROM_START };

static inline void post(volatile global ulong* posts, uint tile, uint launch, uint kind, uint sum) {
  posts[tile] = upsample(2 * launch + kind, sum);
}

// A warp reads the posts of 32 tiles at a time, the nearest in lane 0.
static inline uint look_back(volatile global ulong* posts, int tile, uint launch) {
  const int lane = get_local_id(0);
  uint sum = 0;
  for (uint complete = 0; !complete; tile -= WARP) {
    ulong found = upsample(2 * launch + FROM_START, 0u);
    do {
      if (lane < tile) found = posts[tile - 1 - lane];
    } while (lanes_that_say(found >> 33 != launch));
    complete = lanes_that_say(found >> 32 & FROM_START);
    if ((complete & ((1u << lane) - 1)) == 0) sum += (uint)found;
  }
  return value_of_lane(sum_up_to_lane(sum), WARP - 1);
}

kernel __attribute__((reqd_work_group_size(KS_GROUP, 1, 1))) void scan(global uint* result, ulong result_count,
                                                                       global const uint* values, ulong count,
                                                                       volatile global ulong* posts, uint launch,
                                                                       int inclusive) {
  local uint ticket, warp_totals[WARPS], before_tile;
  const uint warp = get_local_id(0) / WARP, lane = get_local_id(0) % WARP;
  // Tiles go to the groups in the order in which they start, so none waits for a group that is not yet running.
  if (get_local_id(0) == 0) {
    volatile global uint* tickets = (volatile global uint*)(posts + get_num_groups(0));
    ticket = atomic_inc(tickets);
    if (ticket == get_num_groups(0) - 1) *tickets = 0;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  const uint tile = ticket;
  const size_t first = (size_t)tile * KS_TILE + 4 * (warp * ROWS * WARP + lane);
  const bool is_whole = (tile + 1UL) * KS_TILE <= count;

  uint4 rows[ROWS];
#pragma unroll
  for (uint row = 0; row < ROWS; ++row) {
    const size_t i = first + 4 * WARP * row;
    rows[row] = is_whole ? *(global const uint4*)(values + i)
                         : (uint4)(i < count ? values[i] : 0, i + 1 < count ? values[i + 1] : 0,
                                   i + 2 < count ? values[i + 2] : 0, i + 3 < count ? values[i + 3] : 0);
  }
  uint total = 0;
#pragma unroll
  for (uint row = 0; row < ROWS; ++row) {
    const uint4 own = rows[row],
                sums = (uint4)(own.x, own.x + own.y, own.x + own.y + own.z, own.x + own.y + own.z + own.w);
    const uint through = sum_up_to_lane(sums.w);
    rows[row] = (total + through - sums.w) + (inclusive ? sums : sums - own);
    total += value_of_lane(through, WARP - 1);
  }
  if (lane == 0) warp_totals[warp] = total;
  barrier(CLK_LOCAL_MEM_FENCE);

  const uint through_warps = sum_up_to_lane(lane < WARPS ? warp_totals[lane] : 0);
  const uint tile_total = value_of_lane(through_warps, WARP - 1);
  const uint before_warp = value_of_lane(through_warps, warp) - total;
  if (warp == 0) {
    if (lane == 0) post(posts, tile, launch, OF_TILE, tile_total);
    const uint before = look_back(posts, tile, launch);
    if (lane == 0) post(posts, tile, launch, FROM_START, before + tile_total), before_tile = before;
  }
  barrier(CLK_LOCAL_MEM_FENCE);

#pragma unroll
  for (uint row = 0; row < ROWS; ++row) {
    const size_t i = first + 4 * WARP * row;
    const uint4 sums = rows[row] + before_tile + before_warp;
    if (is_whole) {
      *(global uint4*)(result + i) = sums;
    } else {
      if (i < result_count) result[i] = sums.x;
      if (i + 1 < result_count) result[i + 1] = sums.y;
      if (i + 2 < result_count) result[i + 2] = sums.z;
      if (i + 3 < result_count) result[i + 3] = sums.w;
    }
  }
}
