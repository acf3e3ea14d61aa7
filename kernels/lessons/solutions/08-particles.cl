// Particles, solved.
// The velocity is updated first and the position uses the new one, which keeps orbits from growing.

//@ param int count = 1000000 cpu=300000 range=1..16000000 log "How many particles"
//@ param float pull = 0.4 range=0..4 "How hard the pointer attracts"
//@ buffer float2 pos[count]
//@ buffer float2 vel[count]
//@ buffer float4 color[count]
//@ view plane center=0,0 height=2.2
//@ setup scatter
//@ run move
//@ show points pos color=color brightness=0.5
//@ show screen tonemap=filmic bloom=0.3

//@ explain count=61 seed=1 pull=2 mouse=60,20
//@ check with count=61 seed=1 pull=2 mouse=60,20
//@ check with count=1 seed=2 pull=0.7 mouse=30,40 sanitize
//@ check with count=1009 seed=3 pull=1 mouse=48,27 dt=0.01
//@ check cost move stretch=32 "Write no loop over the particles: work-item i moves particle i"

#include "lesson_art.h"

#define SOFTENING 0.05f

// A disc of coloured spokes, turning at about the speed that keeps it in orbit.
kernel void scatter(global float2* pos, global float2* vel, global float4* color,
                    uint seed) {
  const int i = get_global_id(0);
  const float turns = (i % 5 + 0.55f * art_luck(i, 0, seed)) / 5;
  const float radius = 0.1f + 0.9f * art_luck(i, 1, seed);
  const float2 outwards = (float2)(cospi(2 * turns), sinpi(2 * turns));
  pos[i] = radius * outwards;
  vel[i] = (float2)(-outwards.y, outwards.x) * 0.62f *
           sqrt(radius / (radius * radius + 0.08f));
  color[i] = (float4)(art_hue(turns) * art_hue(turns), 1);
}

kernel void move(global float2* pos, global float2* vel, float2 mouse, float pull,
                 float dt) {
  const int i = get_global_id(0);
  const float2 gap = mouse - pos[i];
  const float r2 = dot(gap, gap) + SOFTENING;
  vel[i] += dt * pull * gap / (r2 * sqrt(r2));
  pos[i] += dt * vel[i];
}
