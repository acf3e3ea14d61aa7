// Where the particles come from: springs that drift along the attractor, and a stream of all ages from each.
#pragma once

#include "random.h"
#include "systems.h"

// A slow frame slows time rather than take a step too long to be stable.
#define LONGEST_STEP (1.0f / 30)

static inline Points everywhere(float3 p) {
  return (Points){(floatn)p.x, (floatn)p.y, (floatn)p.z};
}

static inline float4 first_point(Points p) {
  return (float4)(first_lane(p.x), first_lane(p.y), first_lane(p.z), 0);
}

// Not every point falls onto the attractor: some fly off to infinity, and are caught on their way. NaN counts
// too.
static inline intn has_strayed(Points p) {
  const floatn x = p.x - (MIDDLE).x, y = p.y - (MIDDLE).y, z = p.z - (MIDDLE).z;
  return !(x * x + y * y + z * z < 16 * REACH * REACH);
}

static inline Points choose(intn first, Points a, Points b) {
  return (Points){first ? a.x : b.x, first ? a.y : b.y, first ? a.z : b.z};
}

kernel void settle_springs(global float4* spring_pos, uint seed, int warmup) {
  const uint i = get_global_id(0);
  const float4 u = random_uniform(seed, i, 0);
  const Points start = everywhere(0.8f * u.xyz - 0.4f);
  Points p = start;
  for (int turn = 0; turn < warmup + 0.5f * warmup * u.w; ++turn) {
    advance(&p, LONGEST_STEP, 0);
    p = choose(has_strayed(p), start, p);
  }
  spring_pos[i] = first_point(p);
}

kernel void move_springs(global float4* spring_pos, float dt, float speed, float shape) {
  Points p = everywhere(spring_pos[get_global_id(0)].xyz);
  advance(&p, 0.04f * min(speed * dt, LONGEST_STEP), shape);
  if (!any_lane(has_strayed(p))) spring_pos[get_global_id(0)] = first_point(p);
}

kernel void tick(global uint2* life_clock, float dt, float speed, float lifetime) {
  const uint passed = min(speed * dt, LONGEST_STEP) / lifetime * 0x1p32f;
  *life_clock = (uint2)(life_clock->x + passed, passed);
}

// Ages need no memory. The high word of i * stride is the spring of particle i, and the low word its age at
// time 0; so neighbours in memory are neighbours in the picture, which caches like.
typedef struct {
  global float *xs, *ys, *zs;
  global const float4* spring_pos;
  ulong stride;
  uint springs, seed;
  float spread, lifetime, shape;
} Streams;

#define STREAMS \
  { xs, ys, zs, spring_pos, ((ulong)springs << 32) / count, springs, seed, spread, lifetime, shape }

static inline Points newborn(const Streams* streams, uint first) {
  float x[LANES], y[LANES], z[LANES];
  for (uint lane = 0; lane < LANES; ++lane) {
    const uint spring = min((uint)((first + lane) * streams->stride >> 32), streams->springs - 1);
    const int3 bits = as_int4(random_bits(streams->seed, first + lane, 1)).xyz;
    const float3 offset = convert_float3((bits & 0xFFFF) - (bits >> 16 & 0xFFFF)) * 0x1p-15f;
    const float3 p = streams->spring_pos[spring].xyz + REACH * streams->spread * offset;
    x[lane] = p.x, y[lane] = p.y, z[lane] = p.z;
  }
  return (Points){load_lanes(x), load_lanes(y), load_lanes(z)};
}

// Those that have strayed return to their springs early.
static inline Points recalled(const Streams* streams, uint first, Points p) {
  const intn strayed = has_strayed(p);
  return any_lane(strayed) ? choose(strayed, newborn(streams, first), p) : p;
}

static inline uintn ages_at(const Streams* streams, uint first, uint now) {
  return (first + LANE_INDEX) * (uint)streams->stride + now;
}

static inline floatn part_of_life(uintn age) {
  return convert_floatn(as_intn(age >> 1)) * 0x1p-31f;
}

static inline void store_points(const Streams* streams, uint first, Points p) {
  store_lanes(p.x, streams->xs + first);
  store_lanes(p.y, streams->ys + first);
  store_lanes(p.z, streams->zs + first);
}

// Brings each particle to its age, so that the first frame is like any other.
kernel void fill_streams(global float* xs, global float* ys, global float* zs, global const float4* spring_pos,
                         uint count, uint springs, uint seed, float spread, float lifetime) {
  const float shape = 0;
  const Streams streams = STREAMS;
  const uint first = get_global_id(0) * LANES;
  const Points start = newborn(&streams, first);
  Points p = start;
#ifdef IS_MAP
  for (int turn = 0; turn < 40; ++turn) p = jump(p, shape);
#else
  for (floatn left = lifetime * part_of_life(ages_at(&streams, first, 0)); any_lane(left > 0.0f);
       left -= LONGEST_STEP) {
    advance(&p, left > LONGEST_STEP ? LONGEST_STEP : left > 0.0f ? left : 0, shape);
    p = choose(has_strayed(p), start, p);
  }
#endif
  store_points(&streams, first, p);
}
