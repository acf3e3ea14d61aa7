// Threads of light, woven by a slowly turning current.
// Each particle is dragged towards the current's velocity. Heavy ones lag and light ones follow, so the
// current sorts the masses as a prism sorts light. A run of neighbouring particles is born one after another
// at one spout, which draws a thread, and also keeps neighbours in memory close together on the screen.
// Read particles-textbook.cl first: this is the same, with eight particles to a work-item on a CPU (lanes.h).

//@ param int count = 16777216 cpu=600000 fit=32768 range=1..2147483647 log label="Particles" "How many particles; memory is the limit"
//@ param float pull = 2 range=0..20 "How hard the pointer attracts (left button) or repels (right)"
//@ param float damping = 3 range=0..10 "How tightly particles follow the current; at 0 they coast"
//@ param float speed = 1 range=0..4 "How fast time passes"
//@ param float mass_spread = 0.6 range=0..1 "How much the masses differ; at 1, from a quarter to four"
//@ param float lifetime = 8 range=1..1000 log "Seconds until a particle is born again"
//@ param choice palette choices=aurora,ember,ocean,candy group=Look "The colours, from light particles to heavy ones"
//@ param float brightness = 0.45 range=0.02..8 log group=Look "The light that all the particles share"
//@ param file picture opens=.png,.jpg,.jpeg "Its pixels become the particles"
//@ swatch palette aurora #2bffc2,#2b8fff,#e03be6,#ffa034
//@ swatch palette ember #ffe094,#ff9434,#f3412b,#a82b7b
//@ swatch palette ocean #cafff3,#34d9e6,#2b7bf3,#6c41d9
//@ swatch palette candy #ffe65a,#ff5a94,#ca5aff,#5ae6ff

//@ buffer float2 pos[count]
//@ buffer float2 vel[count]
//@ buffer uchar4 tint[count]
//@ buffer uchar4 photo[] from=picture(picture)
//@ buffer float2 clock[1]
//@ view plane center=0,0 height=2 wheel=pull

//@ setup scatter(photo_width=photo.width, photo_height=photo.height) each=device.lanes
//@ run move(photo_width=photo.width, photo_height=photo.height) each=device.lanes rate="particles",count
//@ run tick
//@ show points pos color=tint brightness=brightness
//@ show screen tonemap=filmic bloom=0.35 fit

//@ explain count=512
//@ check with count=20011 lifetime=1000 damping=6 speed=2 mouse=60,20 seed=2
//@ check with count=1001 lifetime=1000 resolution=37x21 sanitize
//@ check vel against="checks/particles.cl" outliers=0.002
//@ check screen against="checks/particles.cl" tolerance=0.01 outliers=0.01

#include "particles/current.h"
#include "particles/photo.h"
#include "particles/threads.h"

typedef struct {
  floatn x, y, vx, vy;
} Particle;

// Drag towards the velocity (wind_x, wind_y). Taken implicitly, so that no step is too long for it.
void drift(Particle* p, floatn wind_x, floatn wind_y, floatn drag, floatn dt) {
  const floatn share = drag * dt / (1 + drag * dt);
  p->vx += (wind_x - p->vx) * share;
  p->vy += (wind_y - p->vy) * share;
  p->x += p->vx * dt;
  p->y += p->vy * dt;
}

// A pull that weakens with distance and is softened near the pointer, so that it never flings.
void attract(Particle* p, float2 target, float strength, float dt) {
  const floatn dx = target.x - p->x, dy = target.y - p->y;
  const floatn kick = strength * dt / (dx * dx + dy * dy + 0.08f);
  p->vx += dx * kick;
  p->vy += dy * kick;
}

kernel void move(global float2* pos, global float2* vel, global uchar4* tint, global const float2* clock,
                 int photo_width, int photo_height, uint count, uint seed, float2 mouse, int mouse_down, float pull,
                 float damping, float speed, float mass_spread, float lifetime, int palette, float dt) {
  const uint first = get_global_id(0) * LANES, left = count - first;
  const Thread thread = thread_of(first, count, seed);
  const float now = clock->x, mass = mass_of(thread, mass_spread);
  dt *= speed;

  Particle p;
  load_pairs(pos + first, left, &p.x, &p.y);
  load_pairs(vel + first, left, &p.vx, &p.vy);
  floatn step = dt, wind_x, wind_y;

  if (photo_width > 0) {
    // In a picture the current only ripples, and a breeze carries each particle home.
    floatn home_x, home_y;
    home_in_plane(first + LANE_INDEX, count, photo_width, photo_height, &home_x, &home_y);
    current(2 * p.x, 2 * p.y, 4 * now, seed, &wind_x, &wind_y);
    wind_x = 0.04f * wind_x + (home_x - p.x);
    wind_y = 0.04f * wind_y + (home_y - p.y);
  } else {
    const floatn life = life_lived(thread, first + LANE_INDEX, clock->y + dt / lifetime), age = life * lifetime;
    if (any_lane(age < dt)) {
      // Born partway through this frame, so it moves only for the rest of it. That keeps threads unbroken.
      floatn spout_x, spout_y;
      spout(thread, now + dt - age, &spout_x, &spout_y);
      p.x = age < dt ? spout_x : p.x;
      p.y = age < dt ? spout_y : p.y;
      p.vx = age < dt ? 0 : p.vx;
      p.vy = age < dt ? 0 : p.vy;
      step = age < dt ? age : step;
    }
    current(p.x, p.y, now, seed, &wind_x, &wind_y);
    store_words((global uint*)tint + first, left, color_of(thread, life, palette));
  }

  if (mouse_down) attract(&p, mouse, (mouse_down & 1 ? pull : -pull) / mass, dt);
  drift(&p, wind_x, wind_y, damping / mass, step);
  store_pairs(pos + first, left, p.x, p.y);
  store_pairs(vel + first, left, p.vx, p.vy);
}

// The scene keeps its own time, in seconds and in lifetimes, so that a change of speed makes no jump.
kernel void tick(global float2* clock, float dt, float speed, float lifetime) {
  *clock = fmod(*clock + speed * dt * (float2)(1, 1 / lifetime), (float2)(CURRENT_PERIOD, 1));
}

kernel void scatter(global float2* pos, global float2* vel, global uchar4* tint, global const uchar4* photo,
                    int photo_width, int photo_height, uint count, uint seed) {
  const uint first = get_global_id(0) * LANES, left = count - first;
  Particle p = {0};
  if (photo_width > 0) {
    home_in_plane(first + LANE_INDEX, count, photo_width, photo_height, &p.x, &p.y);
    tint_from_photo(tint, first, count, photo, photo_width, photo_height);
  } else {
    // Each particle lives its life so far in a few long steps, so the first frame is already woven.
    const int steps = 32;
    const Thread thread = thread_of(first, count, seed);
    const floatn life = life_lived(thread, first + LANE_INDEX, 0), age = 8 * life;
    spout(thread, -age, &p.x, &p.y);
    for (int i = 0; i < steps; ++i) {
      floatn wind_x, wind_y;
      current(p.x, p.y, age * ((i + 0.5f) / steps - 1), seed, &wind_x, &wind_y);
      drift(&p, wind_x, wind_y, 3 / mass_of(thread, 0.6f), age / steps);
    }
    store_words((global uint*)tint + first, left, color_of(thread, life, 0));
  }
  store_pairs(pos + first, left, p.x, p.y);
  store_pairs(vel + first, left, p.vx, p.vy);
}
