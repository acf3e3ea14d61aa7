// Threads of light as a textbook writes them, one particle to a work-item.
// A current drags each particle along; heavy ones lag, so it sorts the masses as a prism sorts light.
// `particles` takes the same steps faster; this is the plain twin to read first and to compare it with.

//@ param int count = 2097152 cpu=262144 fit=16384 range=1..2147483647 log label="Particles" "How many particles"
//@ param float pull = 2 range=0..20 "How hard the pointer attracts (left button) or repels (right)"
//@ param float damping = 3 range=0..10 "How tightly particles follow the current; at 0 they coast"
//@ param float mass_spread = 0.6 range=0..1 "How much the masses differ; at 1, from a quarter to four"
//@ param float lifetime = 8 range=1..1000 log "Seconds until a particle is born again"
//@ param choice palette choices=aurora,ember,ocean,candy group=Look "The colours, from light particles to heavy ones"
//@ param float brightness = 0.45 range=0.02..8 log group=Look "The light that all the particles share"
//@ buffer float2 pos[count]
//@ buffer float2 vel[count]
//@ buffer uchar4 tint[count]
//@ view plane center=0,0 height=2 wheel=pull
//@ setup scatter
//@ run move rate="particles",count
//@ show points pos color=tint brightness=brightness
//@ show screen tonemap=filmic bloom=0.35 fit

//@ explain count=512
//@ check with count=20011 lifetime=1000 damping=6 mouse=60,20 seed=2
//@ check with count=1001 lifetime=1000 resolution=37x21 sanitize
//@ check vel against="checks/particles.cl" outliers=0.002
//@ check screen against="checks/particles.cl" tolerance=0.01 outliers=0.01

// The wind, and each particle's mass, colour and birthplace. With one lane, their floatn is a float.
#define CPU_LANES 1
#include "particles/current.h"
#include "particles/threads.h"

typedef struct {
  float2 pos, vel;
} Particle;

float2 wind_at(float2 place, float time, uint seed) {
  float x, y;
  current(place.x, place.y, time, seed, &x, &y);
  return (float2)(x, y);
}

Particle newborn(Thread thread, float time) {
  float x, y;
  spout(thread, time, &x, &y);
  return (Particle){(float2)(x, y), (float2)0};
}

// Newton's second law: mass * dv/dt = force + damping * (wind - v).
// The v on the right is the new one (backward Euler), so no step is too long to be stable.
Particle stepped(Particle p, float mass, float2 force, float damping, float2 wind, float dt) {
  p.vel = (mass * p.vel + dt * (force + damping * wind)) / (mass + dt * damping);
  p.pos += dt * p.vel;
  return p;
}

kernel void move(global float2* pos, global float2* vel, global uchar4* tint, uint count, uint seed, float time,
                 float dt, float2 mouse, int mouse_down, float pull, float damping, float mass_spread, float lifetime,
                 int palette) {
  const uint i = get_global_id(0);
  const Thread thread = thread_of(i, count, seed);
  const float life = life_lived(thread, i, (time + dt) / lifetime), age = life * lifetime;
  // One that is born in this frame moves only for the rest of it.
  Particle p = age < dt ? newborn(thread, time + dt - age) : (Particle){pos[i], vel[i]};

  // The pointer's pull is softened, so that it never flings.
  const float2 gap = mouse - p.pos;
  const float strength = mouse_down == 0 ? 0 : mouse_down & 1 ? pull : -pull;
  const float2 force = strength * gap / (gap.x * gap.x + gap.y * gap.y + 0.08f);

  p = stepped(p, mass_of(thread, mass_spread), force, damping, wind_at(p.pos, time, seed), age < dt ? age : dt);
  pos[i] = p.pos;
  vel[i] = p.vel;
  tint[i] = as_uchar4(color_of(thread, life, palette));
}

// Each particle lives its life so far in a few long steps, so the first frame is already woven.
kernel void scatter(global float2* pos, global float2* vel, global uchar4* tint, uint count, uint seed) {
  const uint i = get_global_id(0), steps = 32;
  const Thread thread = thread_of(i, count, seed);
  const float life = life_lived(thread, i, 0), age = 8 * life;
  Particle p = newborn(thread, -age);
  for (uint n = 0; n < steps; ++n) {
    const float2 wind = wind_at(p.pos, age * ((n + 0.5f) / steps - 1), seed);
    p = stepped(p, mass_of(thread, 0.6f), (float2)0, 3, wind, age / steps);
  }
  pos[i] = p.pos;
  vel[i] = p.vel;
  tint[i] = as_uchar4(color_of(thread, life, 0));
}
