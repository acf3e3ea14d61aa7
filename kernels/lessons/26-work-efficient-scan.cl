// A scan that wastes no work
//
// Your first scan had nearly every element add in every round: 1793 additions for 256
// numbers, where a plain loop makes 255. Blelloch's scan makes 510, and is called
// work-efficient since that stays in proportion to the loop's. It is exclusive: each
// element gets the sum of those before it, without itself.
//
// It works on pairs of cells, `right` and `right - stride`, where `right + 1` is a
// multiple of `2 * stride`.
//
// 1. Sweep up, with strides 1, 2, 4 and so on. In each pair, add the left cell to the
//    right one. This is a reduction that leaves its partial sums behind.
// 2. Set the last cell to 0.
// 3. Sweep down, with the same strides in reverse. The right cell holds the sum of all
//    that comes before the pair's stretch. The left cell takes that value, and the
//    right one adds what the left one held.
//
// Figure: each round's pairs, with the right cell highlighted.
//
//   start  | 3 1 4 1 5 9 2 6
//   up 1   | (3) [4] (4) [5] (5) [14] (2) [8]
//   up 2   | 3 (4) 4 [9] 5 (14) 2 [22]
//   up 4   | 3 4 4 (9) 5 14 2 [31]
//   clear  | 3 4 4 9 5 14 2 [0]
//   down 4 | 3 4 4 (0) 5 14 2 [9]
//   down 2 | 3 (0) 4 [4] 5 (9) 2 [23]
//   down 1 | (0) [3] (4) [8] (9) [14] (23) [25]
//
// No cell is in two pairs, so one barrier a round is enough.
//
// Here each group follows one ray out from the sun. The light that reaches a point is
// dimmed by all the cloud before it, and so an exclusive scan casts the shadows.
//
// Your task: write both sweeps. The check counts the rounds, the most that any
// work-item does in one, and the accesses to local memory, of which your first scan
// makes too many.
//
// Hint: Give pair number `me` to work-item `me`, so that those with work stay side by
// side in few warps. Then `right = (me + 1) * 2 * stride - 1`, and there is work only
// if `right < GROUP`.
//
// Hint: The way up is `sums[right] += sums[right - stride]`, for strides below `GROUP`.
// One work-item then clears the last cell. Each round needs a barrier after it, outside
// the `if`, and so does the clearing.
//
// Hint: The way down starts at stride `GROUP / 2`. Keep `sums[right - stride]` in a
// private variable, overwrite it with `sums[right]`, and add what you kept to
// `sums[right]`.

//@ param int rays = 4096 cpu=1536 range=1..8192 log "How many rays leave the sun"
//@ param float2 sun = 0.35,0.42 range=-1..1 "Where the sun stands"
//@ buffer int density[256, rays]
//@ buffer int shade[256, rays]
//@ run gather_clouds group=32,1 cached
//@ run scan_rays over=256*rays group=256 cached
//@ run draw group=32,1
//@ show screen tonemap=filmic bloom=0.3

//@ explain rays=1 seed=1 resolution=4x3
//@ check with rays=37 sun=-0.5,0.1 seed=2 resolution=31x17
//@ check with rays=1 seed=1 resolution=4x3 sanitize
//@ check shade against="solutions/26-work-efficient-scan.cl" tolerance=0 frames=1
//@ check races optional unwritten
//@ check cost scan_rays local_writes=256..1500 local_reads=2000 "Sweep up and then down, touching only the pairs of each round"
//@ check cost scan_rays stretch=14 "Share each round out: a work-item has at most one pair"
//@ check cost scan_rays barriers=12..40 "Each sweep has one round for each stride: eight on the way up, and eight on the way down"
//@ check cost scan_rays reads=600 writes=600 atomics=0 "Make the sums in local memory, with no atomics"

#include "lesson_sunbeams.h"  // has the kernels `gather_clouds` and `draw`

#define GROUP 256  // as in `group=` above

kernel void scan_rays(global const int* density, global int* shade) {
  local int sums[GROUP];
  const int me = get_local_id(0);
  sums[me] = density[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);

  // TODO: sweep up, clear the last cell, and sweep down.

  shade[get_global_id(0)] = sums[me];
}
