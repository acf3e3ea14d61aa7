// Where the bodies begin: galaxies in equilibrium, each a disc of stars and gas, a bulge and a dark halo.
#pragma once

#include "../nbody/starts.h"
#include "noise.h"
#include "rotation.h"

// What a body is part of. The last is for bodies of no galaxy.
enum { HALO, BULGE, OLD_STARS, YOUNG_STARS, DUST, FOREIGN };

// The masses and scale lengths of one galaxy. The disc supplies about half of the pull on its own stars: with much less
// it grows no arms, and with much more it soon turns into a bar.
#define STARS_MASS 0.15f
#define STARS_SCALE 0.25f
#define STARS_HEIGHT 0.022f
#define GAS_MASS 0.012f  // the dust and the young stars, which are born of it
#define GAS_SCALE 0.36f
#define CORE_MASS 0.04f  // the bulge, a Hernquist sphere
#define CORE_SCALE 0.06f
#define DARK_MASS 0.9f  // a Plummer sphere
#define DARK_SCALE 0.85f
// Toomre's Q. Below 1 a disc breaks into clumps, and above 2 it stays smooth.
#define TOOMRE_Q 1.25f

static inline float square(float x) {
  return x * x;
}

static inline float cube(float x) {
  return x * x * x;
}

// The square of the speed of a circular orbit round a Plummer sphere.
static inline float plummer_speed2(float mass, float scale, float radius) {
  return mass * square(radius) * cube(rsqrt(square(radius) + square(scale)));
}

// The same for the whole galaxy. An exponential disc's share needs Bessel functions, but three spheres fit it to 1%.
float orbit_speed2(float radius) {
  const float disc = plummer_speed2(3.644f, 2.3f * STARS_SCALE, radius) -
                     plummer_speed2(2.801f, 3.1f * STARS_SCALE, radius) +
                     plummer_speed2(0.157f, 0.7f * STARS_SCALE, radius);
  const float soft = sqrt(square(radius) + square(0.03f));  // as the default softening weakens the centre
  const float bulge = CORE_MASS * square(radius) / (soft * square(soft + CORE_SCALE));
  return (STARS_MASS + GAS_MASS / 2) * disc + bulge + plummer_speed2(DARK_MASS, DARK_SCALE, radius);
}

float sphere_density(int part, float radius) {
  const float falloff = rsqrt(1 + square(radius / DARK_SCALE));
  return part == HALO ? square(falloff) * cube(falloff) : 1 / (radius * cube(radius + CORE_SCALE));
}

// Jeans's equation: the random motion at any radius must carry the weight of all that lies above it.
Body sphere_body(int part, float4 u, float4 normal) {
  const float root = sqrt(0.9f * u.x + 1e-6f);
  const float radius = part == HALO ? DARK_SCALE * plummer_radius(0.97f * u.x + 1e-9f) : CORE_SCALE * root / (1 - root);
  const float edge = part == HALO ? 7.5f * DARK_SCALE : 25 * CORE_SCALE, stride = log(edge / radius) / 16;
  const float half_step = exp(stride / 2);
  float weight = 0;
  for (float above = radius * half_step; above < edge; above *= square(half_step))
    weight += sphere_density(part, above) * orbit_speed2(above) * stride;
  // A normal distribution has a tail that would escape.
  const float3 stir = normal.xyz * min(1.0f, 2.7f / length(normal.xyz)) * 1.03f;
  return (Body){(float4)(radius * sphere_point(u.yz), 0), sqrt(weight / sphere_density(part, radius)) * stir};
}

// A body of the disc swings round a circular orbit, on an epicycle. Part of that swing is random, and part is in step
// with its neighbours', so that their orbits crowd into two trailing arms: a density wave, which bodies pass through.
// `orbit` is the circle's radius and the angle on it.
Body disc_body(int part, float2 orbit, float4 normal) {
  const float guide = orbit.x, speed2 = orbit_speed2(guide), omega = sqrt(speed2) / guide;
  const float kappa = omega * sqrt(2 + (orbit_speed2(1.02f * guide) - speed2) / (0.02f * speed2));  // of the epicycle

  const float surface_density = STARS_MASS / (2 * M_PI_F * STARS_SCALE * STARS_SCALE) * exp(-guide / STARS_SCALE);
  const float warmth = part == OLD_STARS ? 1 : part == YOUNG_STARS ? 0.25f : 0.12f;
  const float radial = warmth * min(TOOMRE_Q * 3.36f * surface_density / kappa, 0.4f * omega * guide) + 0.012f;
  const float vertical = warmth * sqrt(M_PI_F * surface_density * STARS_HEIGHT);
  const float lag = radial * radial * (2 * guide / STARS_SCALE - 1 + square(kappa / (2 * omega)));  // asymmetric drift
  const float speed = sqrt(max(speed2 - lag, 0.25f * speed2));

  // Dust piles up along an arm's inner edge, and the stars that form there light up further on.
  const float swing = (part == OLD_STARS ? 0.08f : 0.125f) * smoothstep(0.02f, 0.25f, guide);
  const float phase = 2 * (orbit.y + 2.8f * log(guide)) + (part == DUST ? 0.45f : part == YOUNG_STARS ? -0.25f : 0);
  const float radius = guide * (1 - swing * cos(phase)), angle = orbit.y + 2 * omega / kappa * swing * sin(phase);
  const float3 outward = (float3)(cos(angle), 0, sin(angle)), forward = (float3)(-outward.z, 0, outward.x);
  return (Body){(float4)(radius * outward + (float3)(0, 0.9f * warmth * STARS_HEIGHT * normal.w, 0), 0),
                (guide * swing * kappa * sin(phase) + radial * normal.x) * outward +
                    (speed * guide / radius + radial * kappa / (2 * omega) * normal.y) * forward +
                    (float3)(0, vertical * normal.z, 0)};
}

// An orbit in an exponential disc, which `cut` trims.
float2 disc_orbit(float scale, float cut, float4 u) {
  return (float2)(-scale * log(mix(cut, 1.0f, u.x) * mix(cut, 1.0f, u.y)) + 1e-3f, 2 * M_PI_F * u.z);
}

// Gas comes in clouds of many sizes, and those in groups. The disc turns faster inside, and draws them out in wisps.
// A body takes its orbit from its cloud, and the cloud's random motion in place of most of its own.
float2 gas_orbit(int part, uint galaxy, uint seed, float luck, float4* normal) {
  const uint cloud = 24000 * square(luck), draw = 16 * part + 4 * galaxy;
  const float4 shape = random_uniform(seed, cloud, draw), group = random_uniform(seed, 1500 * shape.x, draw + 1);
  const float4 motion = random_normal(seed, cloud, draw + 2);
  const float size = (part == DUST ? 0.011f : 0.006f) * (0.4f + 1.4f * square(shape.y));
  const float2 offset = (0.03f + 0.18f * group.w) * (shape.zw - 0.5f) + size * normal->xy;
  const float2 center = disc_orbit(part == DUST ? 0.85f * GAS_SCALE : GAS_SCALE, part == DUST ? 0.08f : 0.12f, group);
  const float radius = center.x + (part == DUST ? 0.05f : 0.2f);
  *normal = motion + 0.15f * normal->zwzw;
  return (float2)(fabs(radius + offset.x) + 1e-3f, center.y + offset.y / radius);
}

// Of each 16 bodies of a galaxy, 5 are the halo's, 1 the bulge's, 4 old stars, 3 young ones and 3 dust.
int part_of(uint i) {
  const uint place = i % 16;
  return place < 5 ? HALO : place < 6 ? BULGE : place < 10 ? OLD_STARS : place < 13 ? YOUNG_STARS : DUST;
}

float mass_of_sixteenth(int part) {
  if (part <= BULGE) return part == HALO ? 0.97f * DARK_MASS / 5 : 0.9f * CORE_MASS;
  return part == OLD_STARS ? STARS_MASS / 4 : GAS_MASS / 6;
}

// A body of a galaxy that lies in the x-z plane.
Body galaxy_body(int part, uint galaxy, uint seed, float4 u, float4 normal) {
  if (part <= BULGE) return sphere_body(part, u, normal);
  const float2 orbit =
      part == OLD_STARS ? disc_orbit(STARS_SCALE, 0.02f, u) : gas_orbit(part, galaxy, seed, u.x, &normal);
  return disc_body(part, orbit, normal);
}

// Two on a bound orbit, both turning the way they circle, which draws the longest tails.
Body set_on_course(Body body, bool second) {
  const float4 tilt = normalize(second ? (float4)(0.265f, 0, 0.16f, 1) : (float4)(0.05f, 0, 0, 1));  // a quaternion
  const float side = second ? 1 : -1;
  body.pos.xyz = rotate_by(body.pos.xyz, tilt) + side * (float3)(1.7f, 0, -0.45f);
  body.vel = rotate_by(body.vel, tilt) + side * (float3)(-0.26f, 0, 0.39f);
  return body;
}

enum { GALAXIES, PLUMMER, COLLAPSE, SPIRAL };  // the choices of `start`

kernel void place_galaxies(global float4* pos, global float4* vel, global uchar* parts, int start, uint count,
                           uint seed) {
  if (start != GALAXIES && start != SPIRAL) return;
  const uint i = get_global_id(0), galaxies = start == GALAXIES ? 2 : 1;
  const int part = parts[i] = part_of(i / galaxies);
  Body body = galaxy_body(part, i % galaxies, seed, random_uniform(seed, i, 0), random_normal(seed, i, 1));
  if (start == GALAXIES) body = set_on_course(body, i % 2);
  pos[i] = (float4)(body.pos.xyz, mass_of_sixteenth(part) * 16 * galaxies / max(count, 16 * galaxies));
  vel[i] = (float4)(body.vel, 0);
}

// An even ball of so many bodies would fall to a point, faster than any step could follow. This one is rippled and
// turns a little, so it first gathers into sheets, threads and knots.
Body lumpy_ball(uint i, uint count, uint seed) {
  Body body = cold_ball(i, count, seed);
  for (float scale = 1; scale < 10; scale *= 2.1f) {
    const float3 shift = noise_and_slope(scale * body.pos.xyz + 7 * scale).xyz / (scale * sqrt(scale));
    body.pos.xyz += 0.05f * shift;
    body.vel += 0.12f * shift;
  }
  body.vel += 0.09f * (float3)(-body.pos.z, 0, body.pos.x);
  return body;
}

// A file, or a start that is no galaxy.
kernel void place_others(global float4* pos, global float4* vel, global uchar* parts, global const float4* file_pos,
                         global const float4* file_vel, uint from_file, int start, uint count, uint seed) {
  if (!from_file && start != PLUMMER && start != COLLAPSE) return;
  const uint i = get_global_id(0);
  const Body body = from_file          ? (Body){file_pos[i], file_vel[i].xyz}
                    : start == PLUMMER ? plummer_sphere(i, count, seed)
                                       : lumpy_ball(i, count, seed);
  pos[i] = body.pos;
  vel[i] = (float4)(body.vel, 0);
  parts[i] = FOREIGN;
}
