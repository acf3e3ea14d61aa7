// Where the bodies begin. Each is drawn on its own from the random numbers of its index.
#pragma once

#include "random.h"

typedef struct {
  float4 pos;  // w is the mass
  float3 vel;
  float3 color;
} Body;

// From cool and orange at 0, through white, to hot and blue at 1.
float3 star_color(float heat) {
  const float3 white = (float3)(1, 0.85f, 0.75f);
  return heat < 0.5f ? mix((float3)(1, 0.42f, 0.12f), white, 2 * heat)
                     : mix(white, (float3)(0.2f, 0.42f, 1), 2 * heat - 1);
}

// The radius that holds this fraction of the mass of a Plummer sphere of scale 1, and the reverse.
float plummer_radius(float fraction) {
  return rsqrt(expm1(-2.0f / 3 * log(fraction)));  // fraction^(-2/3) - 1 would lose its digits far out
}

float plummer_fraction(float radius) {
  return pown(radius * rsqrt(radius * radius + 1), 3);
}

// A star cluster in equilibrium, of mass 1 and energy -1/4, sampled as by Aarseth, Henon and Wielen (1974).
Body plummer_sphere(uint i, uint count, uint seed) {
  const float scale = 3 * M_PI_F / 16;
  const float4 u = random_uniform(seed, i, 0), v = random_uniform(seed, i, 1);
  const float radius = plummer_radius(0.999f * u.x);
  float4 trial;  // x is the speed, as a fraction of the speed of escape
  uint draw = 2;
  do {
    trial = random_uniform(seed, i, draw++);
  } while (0.1f * trial.y > trial.x * trial.x * powr(1 - trial.x * trial.x, 3.5f));
  const float speed = trial.x * sqrt(2 / scale * rsqrt(1 + radius * radius));
  return (Body){(float4)(scale * radius * sphere_point(u.yz), 1.0f / count), speed * sphere_point(v.xy),
                star_color(u.w < u.x ? 0.75f + 0.25f * v.z : 0.25f * v.z)};
}

// An even ball of mass 1, at rest. It falls to its centre in a time of 2.9.
Body cold_ball(uint i, uint count, uint seed) {
  const float4 u = random_uniform(seed, i, 0);
  return (Body){(float4)(1.9f * cbrt(u.x) * sphere_point(u.yz), 1.0f / count), (float3)0,
                star_color(smoothstep(0.1f, 0.6f, u.x))};
}

// A galaxy of mass 1 is a disc, a bulge and a dark halo. The last two are Plummer spheres.
#define DISC_MASS 0.24f
#define DISC_SCALE 0.26f
#define BULGE_MASS 0.12f
#define BULGE_SCALE 0.09f
#define HALO_MASS (1 - DISC_MASS - BULGE_MASS)
#define HALO_SCALE 0.7f
#define KEPT 0.9f  // the spheres end where they hold this much of their mass

// The speed of a circular orbit, as if the disc's mass were spread in shells and softened as by default.
float circular_speed(float radius) {
  const float x = radius / DISC_SCALE;
  const float inside = DISC_MASS * (1 - (1 + x) * exp(-x)) +
                       BULGE_MASS * min(1.0f, plummer_fraction(radius / BULGE_SCALE) / KEPT) +
                       HALO_MASS * min(1.0f, plummer_fraction(radius / HALO_SCALE) / KEPT);
  return sqrt(inside / radius * plummer_fraction(radius / 0.04f));
}

// Circular orbits in random planes keep a sphere as it is.
Body sphere_star(float scale, float mass, float3 color, float4 u, float4 normal) {
  const float radius = scale * plummer_radius(KEPT * u.x);
  const float3 outward = sphere_point(u.yz);
  return (Body){(float4)(radius * outward, mass), circular_speed(radius) * normalize(cross(outward, normal.xyz)),
                color};
}

// An exponential disc in the x-z plane. Its young, blue stars begin in two trailing arms.
Body disc_star(float mass, float4 u, float4 normal) {
  const float radius = -DISC_SCALE * log(mix(0.03f, 1.0f, u.x) * mix(0.03f, 1.0f, u.y)) + 1e-3f;
  const bool in_arm = u.w < 0.7f * smoothstep(0.05f, 0.4f, radius);
  const float angle = in_arm ? M_PI_F * floor(2 * u.z) - 2.8f * log(radius) + 0.28f * normal.w : 2 * M_PI_F * u.z;
  const float3 outward = (float3)(cos(angle), 0, sin(angle)), forward = (float3)(-outward.z, 0, outward.x);
  const float speed = circular_speed(radius);
  const float3 stir = speed * exp(-radius) * (float3)(0.12f * normal.x, 0, 0.12f * normal.z);
  const float3 pink = (float3)(1, 0.25f, 0.5f);
  return (Body){(float4)(radius * outward + (float3)(0, 0.02f * normal.y, 0), mass), 1.03f * speed * forward + stir,
                !in_arm       ? star_color(min(0.15f + 0.8f * radius, 0.85f))
                : u.w < 0.03f ? pink
                              : star_color(1)};
}

float3 tilted(float3 v, float about_x, float about_z) {
  v = (float3)(v.x, cos(about_x) * v.y - sin(about_x) * v.z, sin(about_x) * v.y + cos(about_x) * v.z);
  return (float3)(cos(about_z) * v.x - sin(about_z) * v.y, sin(about_z) * v.x + cos(about_z) * v.y, v.z);
}

// Two galaxies on a bound orbit, both turning the way they circle, which draws the longest tails.
Body colliding_galaxies(uint i, uint count, uint seed) {
  const uint galaxy = i % 2, part = i / 2 % 8;
  const float eighth = count / 16.0f;  // of one galaxy's bodies
  const float4 u = random_uniform(seed, i, 0), normal = random_normal(seed, i, 1);
  Body body = part < 5    ? disc_star(DISC_MASS / (5 * eighth), u, normal)
              : part == 5 ? sphere_star(BULGE_SCALE, BULGE_MASS / eighth, star_color(0.15f), u, normal)
                          : sphere_star(HALO_SCALE, HALO_MASS / (2 * eighth), (float3)(0.12f, 0.08f, 0.2f), u, normal);
  const float side = galaxy ? 1 : -1, about_x = galaxy ? 0.75f : 0.1f, about_z = galaxy ? 0.45f : -0.15f;
  body.pos.xyz = tilted(body.pos.xyz, about_x, about_z) + side * (float3)(1.55f, 0, -0.3f);
  body.vel = tilted(body.vel, about_x, about_z) + side * (float3)(-0.33f, 0, 0.33f);
  return body;
}

// In the order of the choices of the parameter `start`.
Body starting_body(int start, uint i, uint count, uint seed) {
  if (start == 0) return colliding_galaxies(i, count, seed);
  return start == 1 ? plummer_sphere(i, count, seed) : cold_ball(i, count, seed);
}
