// A galaxy, in tiles
//
// Your particles felt one star. Now every star pulls on every other. `pull_plain` is
// the obvious kernel: each work-item loops over all the bodies, so every position is
// fetched from global memory `count` times.
//
// But all of a group want the same positions, so let them share the fetching. Take the
// bodies a tile of 32 at a time:
//
// 1. Each work-item copies one body into local memory, which is one coalesced read.
// 2. Each adds up the pulls of the whole tile from there.
// 3. The group goes on to the next tile.
//
// Figure: a work-item's reads of global memory, besides that of its own body.
//
//   bodies | 32 256 1024 32768
//   plain  | (32) (256) (1024) (32768)
//   tiled  | [1] [8] [32] [1024]
//
// Your task: write that loop in `pull_tiled`. It needs most of what you have learnt.
// Where must the group wait, before a tile is used and before it is replaced? `count`
// need not be a multiple of 32, so what goes into the rest of the last tile? And which
// work-items may leave early? The check counts your reads of global memory, and
// refuses any read of a part of the tile that nobody wrote.
//
// Moving the stars is a launch of its own, so that no position changes while another
// work-item reads it. `pos` is what `show points` draws. On a GPU that can share, it is
// OpenGL's own vertex buffer, and the galaxies go from your kernel to the screen
// without touching the host.
//
// The check also reports a time, which decides nothing. Tiles pay on a GPU. A CPU has
// no separate local memory, and its cache does much the same unasked, so expect a ratio
// of 1 or less there. Open the scene `nbody` to see how much further this kernel can be
// taken. The next chapter puts tiles to work on matrices and pictures.
//
// Hint: The outer loop is `for (int first = 0; first < count; first += TILE)`.
// Work-item `me` fetches body `first + me` into `tile[me]`. The inner loop is the plain
// kernel's, over the tile.
//
// Hint: A body's w is its mass, so `(float4)(0)` pulls on nothing: use it past the end.
// Spare work-items must stay to fetch, and to reach the barriers.
//
// Hint: Begin each turn with
// `tile[me] = first + me < count ? pos[first + me] : (float4)(0);`. Then come a
// barrier, the inner loop, and another barrier, so that nobody overwrites a tile that
// others are still reading.

//@ param int count = 32768 cpu=3072 range=1..262144 log "How many stars"
//@ param bool plain = false "Use the plain kernel"
//@ buffer float4 pos[count]
//@ buffer float4 vel[count]
//@ buffer float4 pull[count]
//@ buffer uchar4 colors[count]
//@ view orbit distance=3.3 pitch=50
//@ setup place_stars group=32
//@ run pull_plain if=plain group=32 rate="interactions",count*count
//@ run pull_tiled if=!plain group=32 rate="interactions",count*count
//@ run move group=32
//@ show points pos color=colors brightness=0.06
//@ show screen tonemap=filmic bloom=1

//@ explain count=96 seed=1
//@ check with count=96 seed=1
//@ check with count=37 seed=2 resolution=8x5 sanitize
//@ check with count=1 seed=3 resolution=8x5 sanitize
//@ check with count=1009 seed=4
//@ check pull against="solutions/19-n-body.cl" tolerance=0.001
//@ check races optional unwritten
//@ check cost pull_tiled reads=2000 "Fetch each body once for the whole group, and take its pull from the tile"
//@ check cost pull_tiled active=0.9 "Share the work out: each work-item fetches one body of the tile, and adds up its own pull"
//@ check cost pull_tiled barriers=14 "Fill a whole tile before waiting: two barriers serve 32 bodies"
//@ check time against=self(plain=true)

#include "lesson_galaxies.h"  // has the kernel `place_stars`

#define TILE 32  // as in `group=` above
#define SOFTENING 0.004f
#define TIMESTEP 0.012f

// The acceleration that `other` gives a body at `here`. A body's pull on itself comes
// out as 0.
float3 pull_of(float4 other, float3 here) {
  const float3 gap = other.xyz - here;
  const float inverse = rsqrt(dot(gap, gap) + SOFTENING);  // 1 / sqrt
  return other.w * inverse * inverse * inverse * gap;
}

kernel void pull_plain(global const float4* pos, global float4* pull, int count) {
  const int i = get_global_id(0);
  if (i >= count) return;
  const float3 here = pos[i].xyz;
  float3 sum = (float3)(0);
  for (int k = 0; k < count; ++k) sum += pull_of(pos[k], here);
  pull[i] = (float4)(sum, 0);
}

kernel void pull_tiled(global const float4* pos, global float4* pull, int count) {
  local float4 tile[TILE];
  const int i = get_global_id(0), me = get_local_id(0);
  const float3 here = pos[min(i, count - 1)].xyz;
  float3 sum = (float3)(0);

  // TODO: add up the pulls of all the bodies, a tile at a time.

  if (i < count) pull[i] = (float4)(sum, 0);
}

kernel void move(global float4* pos, global float4* vel, global const float4* pull,
                 int count) {
  const int i = get_global_id(0);
  if (i >= count) return;
  vel[i] += TIMESTEP * pull[i];
  pos[i] += TIMESTEP * vel[i];
}
