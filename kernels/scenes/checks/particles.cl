// `particles` and `show points`, one particle to a work-item. It starts from the scene's particles.
// They keep their colours here, and none is born again, as is nearly so when their lifetime is long.

//@ param int count = 1
//@ param float pull = 0
//@ param float damping = 0
//@ param float speed = 1
//@ param float mass_spread = 0
//@ param float brightness = 1
//@ buffer float2 pos[count]
//@ buffer float2 vel[count]
//@ buffer uchar4 tint[count]
//@ buffer float2 clock[1]
//@ buffer uint4 totals[width, height] clear=frame
//@ view plane center=0,0 height=2
//@ run move over=count
//@ run tick
//@ run expose

#include "points.h"

// Crests to a unit of length along x and y, turns a second, and strength.
constant float4 waves[4] = {{0.42f, 0.31f, 0.031f, 0.5f},
                            {-0.36f, 0.55f, -0.043f, 0.36f},
                            {0.95f, -0.22f, 0.057f, 0.15f},
                            {0.45f, 1.35f, -0.071f, 0.07f}};
constant uint phase_for_a_seed[4] = {0x9E3779B9u, 0x7F4A7C15u, 0x2545F491u, 0xC2B2AE35u};

float2 current_at(float2 p, float time, uint seed) {
  const float inward = 0.05f * p.x * p.x + 0.2f * p.y * p.y;
  float2 wind = (float2)(-0.3f * p.y, 0.09f * p.x) - p * inward / (1 + inward);
  for (int i = 0; i < 4; ++i) {
    const float turns = dot(waves[i].xy, p) + waves[i].z * time + seed * phase_for_a_seed[i] * 0x1p-32f;
    const float t = turns - round(turns);
    wind += waves[i].w * 20.785f * t * (0.5f - t) * (0.5f + t) * (float2)(waves[i].y, -waves[i].x);
  }
  return wind;
}

// Runs of particles are threads, and the threads are dealt out among 13 ribbons.
float mass_of(uint particle, uint count, float mass_spread) {
  const uint thread = particle >> max(3u, (34 - clz(count)) / 2);
  const float across = thread / 13 * 0x9E3779B9u * 0x1p-32f,
              ribbon = (thread % 13 * 0x6DB6DB6Du + 0x10000000u) * 0x1p-32f;
  const float lean = 0.6f * mass_spread * (0.8f * across + 1.2f * ribbon - 1);
  return (1 + lean) / (1 - lean);
}

kernel void move(global float2* pos, global float2* vel, global uint4* totals, global const uchar4* tint, float pull,
                 float damping, float speed, float mass_spread, uint count, float dt, uint seed, float2 mouse,
                 int mouse_down, global const float2* clock, float16 camera, int2 resolution) {
  const int i = get_global_id(0);
  const float h = speed * dt, mass = mass_of(i, count, mass_spread);
  const float2 gap = mouse - pos[i], force = mouse_down ? pull * gap / (dot(gap, gap) + 0.08f) : (float2)0;
  // Backward Euler for mass v' = force + damping (current - v).
  vel[i] = (mass * vel[i] + h * (force + damping * current_at(pos[i], clock->x, seed))) / (mass + h * damping);
  pos[i] += h * vel[i];
  add_to_pixel(totals, (float3)(pos[i], 0), convert_float3(tint[i].xyz), camera, resolution);
}

// x is the time.
kernel void tick(global float2* clock, float speed, float dt) {
  clock->x += speed * dt;
}
