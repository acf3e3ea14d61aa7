// Where the balls are, and which of them matter to a place. They follow a stream, each tied to its own spot by a
// spring that the pointer stretches.
#pragma once

#include "camera_ray.h"
#include "color.h"
#include "grid.h"
#include "random.h"

// Nearness is 1 - (distance / reach)², and 0 further off. Its fourth power ends smoothly enough for a mirror.
#define BUMP(nearness) ((nearness) * (nearness) * (nearness) * (nearness))

// A figure of eight, once round as `angle` goes to 2 pi, which writhes as it ages.
float3 stream_at(float angle, float age) {
  return (float3)(0.72f * sin(angle) + 0.08f * sin(2 * angle + 0.23f * age),
                  0.23f * sin(2 * angle + 0.4f * sin(0.11f * age)) + 0.08f * cos(5 * angle - 0.3f * age),
                  0.17f * cos(angle) + 0.08f * sin(4 * angle - 0.17f * age));
}

// Three colours round a circle, each of which holds for a while.
float3 paint_at(float turn, float3 first, float3 second, float3 third) {
  const float3 away = turn - (float3)(0, 1, 2) / 3;
  const float3 share = 1 - smoothstep(0.11f, 0.223f, fabs(away - rint(away)));
  return srgb_to_linear(share.x * first + share.y * second + share.z * third);
}

// `sway` holds a ball's offset from its spot, the stream's age, and the ball's velocity.
kernel void move(global float4* spheres, global float4* paints, global float8* sway, int balls, float size,
                 float scatter, float speed, float3 first, float3 second, float3 third, uint seed, float dt,
                 float2 mouse, int mouse_down, float16 camera_inverse, int2 canvas) {
  const int i = get_global_id(0);
  float3 offset = sway[i].s012, velocity = sway[i].s456;
  const float age = sway[i].s3 + speed * dt;

  // Waves run along the stream, which gather it into pools and draw it out into threads.
  const float4 luck = random_uniform(seed, i, 0);
  const float turn = (float)i / balls, even = 2 * M_PI_F * turn + 0.2f * age;
  const float angle = even + 0.08f * sin(7 * even - 1.7f * age);
  const float smallness = i == 0 ? 0 : sqrt(luck.w);
  const float radius = size / cbrt((float)balls) * (1 - 0.65f * smallness);
  const float3 wander = sin((0.35f + 0.5f * luck.yzx) * age + 2 * M_PI_F * luck.xyz);
  const float3 spot = stream_at(angle, age) + scatter * (0.16f + 0.42f * square(smallness)) * wander;

  float3 force = 0;
  if (mouse_down) {
    const Ray ray = camera_ray(camera_inverse, mouse, canvas);
    const float3 from_eye = spot + offset - ray.origin;
    const float3 to_ray = dot(from_eye, ray.direction) * ray.direction - from_eye;
    force =
        ((mouse_down & 1 ? 60 : -120) * to_ray + 45 * cross(ray.direction, to_ray)) * exp(-14 * dot(to_ray, to_ray));
  }
  // An implicit step, which is stable however long it is.
  const float stiffness = 12, damping = 3, grip = mouse_down ? 120 : 0;
  velocity = (velocity + dt * (force - stiffness * offset)) / (1 + dt * (damping + dt * (stiffness + grip)));
  offset += dt * velocity;
  sway[i] = (float8)(offset, age, velocity, 0);

  // A soft limit keeps the ball off the grid's walls.
  const float limit = 0.97f - 1.3f * radius;
  const float3 wanted = (spot + offset) / limit;
  spheres[i] = (float4)(limit * wanted * rsqrt(sqrt(sqrt(1 + pown(wanted, 8)))), i < balls ? radius : 0);
  paints[i] = (float4)(paint_at(turn, first, second, third), 1);
}

// For each slab of the grid, along each axis, a bit for each ball that reaches it. A slab is thick enough for a run.
kernel void sort_into_slabs(global ulong* slabs, global const float4* spheres, int balls, int side, float reach) {
  const int slab = get_global_id(0), axis = get_global_id(1);
  const float low = slab * spacing(side) - 1, high = low + (axis == 0 ? RUN : 1) * spacing(side);
  ulong near = 0;
  for (int i = 0; i < balls; ++i) {
    const float center = axis == 0 ? spheres[i].x : axis == 1 ? spheres[i].y : spheres[i].z;
    near |= (ulong)(fabs(center - clamp(center, low, high)) < reach * spheres[i].w) << i;
  }
  slabs[axis * side + slab] = near;
}

// The balls that may reach the run of cubes from this point on.
ulong balls_near(global const ulong* slabs, int3 point, int side) {
  return slabs[point.x] & slabs[side + point.y] & slabs[2 * side + point.z];
}
