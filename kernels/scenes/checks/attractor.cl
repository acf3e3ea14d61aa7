// `attractor` with Lorenz's equations, one particle to a work-item. It starts from the scene's particles.

//@ param int count = 1
//@ param int springs = 1
//@ param float shape = 0
//@ param float speed = 1
//@ param float spread = 0
//@ param float lifetime = 7
//@ param color slow = 0,0,0
//@ param color middling = 0,0,0
//@ param color fast = 0,0,0
//@ param float brightness = 1
//@ buffer float xs[(count + 7) / 8 * 8]
//@ buffer float ys[len(xs)]
//@ buffer float zs[len(xs)]
//@ buffer float4 spring_pos[springs]
//@ buffer uint4 totals[width, height] clear=frame
//@ view orbit distance=3
//@ run move_springs
//@ run move over=count
//@ run expose

#include "points.h"
#include "random.h"

float3 lorenz(float3 p, float rho) {
  return (float3)(10 * (p.y - p.x), p.x * (rho - p.z) - p.y, p.x * p.y - 8 * p.z / 3);
}

// The midpoint method. 0.6 of Lorenz's time passes in a second.
float3 mean_velocity(float3 p, float seconds, float shape) {
  return lorenz(p + 0.3f * seconds * lorenz(p, 28 + 4 * shape), 28 + 4 * shape);
}

kernel void move_springs(global float4* spring_pos, float shape, float speed, float dt) {
  const float seconds = 0.04f * speed * dt;
  spring_pos[get_global_id(0)] +=
      (float4)(0.6f * seconds * mean_velocity(spring_pos[get_global_id(0)].xyz, seconds, shape), 0);
}

kernel void move(global float* xs, global float* ys, global float* zs, global uint4* totals,
                 global const float4* spring_pos, int count, int springs, float shape, float speed, float spread,
                 float lifetime, float3 slow, float3 middling, float3 fast, float dt, uint frame, uint seed,
                 float16 camera, int2 resolution) {
  const int i = get_global_id(0);
  // The particles are spread evenly over the springs, and over a life, in which a uint counts once round.
  const ulong place = i * (((ulong)springs << 32) / count);
  const uint first_age = place, ageing = speed * dt / lifetime * 0x1p32f, age = first_age + (frame + 1) * ageing;
  const float life = age * 0x1p-32f;

  float3 p = (float3)(xs[i], ys[i], zs[i]);
  float seconds = speed * dt;
  if (age < ageing) {
    const int3 dice = as_int4(random_bits(seed, i, 1)).xyz;
    p = spring_pos[place >> 32].xyz + 25 * spread * convert_float3((dice & 0xFFFF) - (dice >> 16 & 0xFFFF)) / 0x8000;
    seconds = life * lifetime;
  }
  const float3 velocity = mean_velocity(p, seconds, shape);
  p += 0.6f * seconds * velocity;
  xs[i] = p.x, ys[i] = p.y, zs[i] = p.z;

  const float light = fmin(8 * life * (1 - life), 1) * (70 + 185 * pown(1 - 24 * first_age * 0x1p-32f, 2));
  const float haste = pown(length(velocity) / 95, 4);
  add_to_pixel(totals, (float3)(p.x, p.z - 25, -p.y) / 25, light * ramp(haste / (1 + haste), slow, middling, fast),
               camera, resolution);
}
