// Particles
//
// Chapter: Simulations
//
// So far each frame has started from nothing. A simulation keeps its state in buffers,
// which stay on the device from one launch to the next. Here `pos` and `vel` hold a
// position and a velocity for each particle, so the grid of work-items has one
// dimension, and work-item i looks after particle i.
//
// A `setup` kernel runs once, and again when you press Restart. A `run` kernel runs in
// every frame, and can ask for `dt`, the seconds since the last one. `show points`
// draws a dot at each position. There is no `rand()`, whose hidden state the work-items
// would fight over: `art_luck` scrambles an id and the seed into a fraction instead.
//
// Your task: make the pointer pull like a star. If `gap` leads from a particle to the
// pointer, then
//
//   r2 = dot(gap, gap) + SOFTENING
//   acceleration = pull * gap / (r2 * sqrt(r2))
//
// where the softening keeps the pull finite at the centre. Then:
//
// 1. Add the acceleration times `dt` to the velocity.
// 2. Add the new velocity times `dt` to the position.
//
// In the other order, orbits slowly gain energy.
//
// Hint: `gap` is `mouse - pos[i]`. Under a `view plane` line, the pointer is in the
// particles' units.
//
// Hint: A change to a private variable is forgotten when the work-item ends. Both
// results must be stored in the buffers.
//
// Hint: After `gap` and `r2` come `vel[i] += dt * pull * gap / (r2 * sqrt(r2));` and
// `pos[i] += dt * vel[i];`.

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
//@ check vel against="solutions/08-particles.cl" tolerance=0.001 frames=6
//@ check pos against="solutions/08-particles.cl" tolerance=0.0003 frames=6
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
  // TODO: update vel[i], and then pos[i].
}
