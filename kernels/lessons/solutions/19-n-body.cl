// Tiled n-body, solved.
// A group fetches each tile of bodies from global memory once, and all of its work-items use it.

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

  for (int first = 0; first < count; first += TILE) {
    tile[me] = first + me < count ? pos[first + me] : (float4)(0);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < TILE; ++k) sum += pull_of(tile[k], here);
    barrier(CLK_LOCAL_MEM_FENCE);
  }

  if (i < count) pull[i] = (float4)(sum, 0);
}

kernel void move(global float4* pos, global float4* vel, global const float4* pull,
                 int count) {
  const int i = get_global_id(0);
  if (i >= count) return;
  vel[i] += TIMESTEP * pull[i];
  pos[i] += TIMESTEP * vel[i];
}
