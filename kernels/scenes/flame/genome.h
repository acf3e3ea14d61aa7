// What a flame is made of: a few maps of the plane, each an affine map followed by a "variation" that bends
// it (Draves and Reckase, The Fractal Flame Algorithm), and how a seed chooses them.
#pragma once

#include "particle_lanes.h"
#include "random.h"

#define MAPS 4

enum { LINEAR, SPHERICAL, JULIA, SWIRL, SINUSOIDAL, HORSESHOE, BUBBLE, EYEFISH, CURL, VARIATIONS };

typedef struct {
  float2 x_axis, y_axis, offset;
  float2 place;  // after the variation, the result is scaled and moved here
  float scale;
  float threshold;  // the map is taken when a uniform number is at least this, and below the next map's
  float shade;      // where it draws a point's colour to, from 0 to 1
  int variation;
} Map;

typedef struct {
  Map maps[MAPS];
} Genome;

// One map turns and shrinks only a little and is taken often, which winds the others' shapes into spirals.
// `sway` turns the maps away from where the seed put them.
static inline Genome genome_of(uint seed, uint number, float4 sway) {
  const float turns[MAPS] = {sway.x, sway.y, sway.z, sway.w};
  const float spiral_share = 0.68f + 0.14f * random_uniform(seed, number, 0).x;
  Genome genome;
#pragma unroll 1
  for (int m = 0; m < MAPS; ++m) {
    const float4 u = random_uniform(seed, number, 1 + 3 * m), v = random_uniform(seed, number, 2 + 3 * m);
    const float4 w = random_uniform(seed, number, 3 + 3 * m);
    const float angle = 2 * M_PI_F * u.x + turns[m], size = m == 0 ? 0.87f + 0.07f * u.y : 0.6f + 0.8f * u.y;
    const float skewed = angle + (m == 0 ? 0 : 0.6f * (v.z - 0.5f));
    genome.maps[m] =
        (Map){size * (float2)(cos(angle), sin(angle)),
              size * (float2)(-sin(skewed), cos(skewed)),
              m == 0 ? (float2)0 : (m == 1 ? 4.0f : 1.6f) * (u.zw - 0.5f),
              m < 2 ? (float2)0 : (0.7f + 0.5f * w.x) * (float2)(cos(2 * M_PI_F * w.y), sin(2 * M_PI_F * w.y)),
              m == 0   ? 1
              : m == 1 ? 0.8f + 0.4f * v.y
                       : 0.15f + 0.22f * v.y,
              m == 0 ? 0 : mix(spiral_share, 1, (m - 1.0f) / (MAPS - 1)),
              m == 0   ? 0
              : m == 1 ? 1
              : m == 2 ? 0.5f
                       : v.w,
              m == 0   ? LINEAR
              : m == 1 ? JULIA
                       : (int)(VARIATIONS * v.x)};
  }
  return genome;
}

// `coin` picks one of Julia's two square roots.
static inline Points vary(int variation, floatn x, floatn y, intn coin) {
  const floatn r2 = x * x + y * y + 1e-12f;
  switch (variation) {
    case SPHERICAL: {
      const floatn k = native_recip(r2);
      return (Points){k * x, k * y};
    }
    case JULIA: {
      const floatn r = native_sqrt(r2), u = native_sqrt(0.5f * fabs(r + x)), v = native_sqrt(0.5f * fabs(r - x));
      return (Points){coin ? u : -u, coin == (y > 0.0f) ? v : -v};
    }
    case SWIRL: {
      const floatn s = quick_sin(r2), c = quick_cos(r2);
      return (Points){x * s - y * c, x * c + y * s};
    }
    case SINUSOIDAL: return (Points){quick_sin(x), quick_sin(y)};
    case HORSESHOE: {
      const floatn k = native_rsqrt(r2);
      return (Points){k * (x - y) * (x + y), 2 * k * x * y};
    }
    case BUBBLE: {
      const floatn k = 4 * native_recip(r2 + 4);
      return (Points){k * x, k * y};
    }
    case EYEFISH: {
      const floatn k = 2 * native_recip(native_sqrt(r2) + 1);
      return (Points){k * x, k * y};
    }
    case CURL: {
      const floatn re = 1 + 0.6f * x, im = 0.6f * y, k = native_recip(re * re + im * im + 1e-12f);
      return (Points){k * (x * re + y * im), k * (y * re - x * im)};
    }
    default: return (Points){x, y};
  }
}

// A point of the chaos game. z is its shade.
typedef struct {
  Points at;
  uintn luck;
} Walker;

// Philox seeds a linear congruential generator, which is enough to choose among four maps.
static inline floatn roll(Walker* walker) {
  walker->luck = walker->luck * 747796405u + 2891336453u;
  return convert_floatn(as_intn(walker->luck >> 8)) * 0x1p-24f;
}

// Every lane works out all the maps and keeps the one that it drew, so lanes never branch apart.
static inline __attribute__((always_inline)) void walk(Walker* walker, const Genome* genome) {
  const floatn choice = roll(walker);
  const intn coin = roll(walker) < 0.5f;
  const Points p = walker->at;
  Points next = p;
#pragma unroll
  for (int m = 0; m < MAPS; ++m) {
    const Map map = genome->maps[m];
    const Points bent = vary(m == 0 ? LINEAR : map.variation, map.x_axis.x * p.x + map.y_axis.x * p.y + map.offset.x,
                             map.x_axis.y * p.x + map.y_axis.y * p.y + map.offset.y, coin);
    const intn taken = choice >= map.threshold;
    next =
        (Points){taken ? map.place.x + map.scale * bent.x : next.x, taken ? map.place.y + map.scale * bent.y : next.y,
                 taken ? p.z + (m == 0 ? 0.13f : 0.7f) * (map.shade - p.z) : next.z};
  }
  // A point that flies off, or turns NaN, starts again.
  const intn sound = next.x * next.x + next.y * next.y < 1e12f;
  walker->at = (Points){sound ? next.x : choice, sound ? next.y : 0.5f, next.z};
}

// A walker that has had time to fall onto the flame.
static inline Walker settled_walker(const Genome* genome, uint seed, uint item, uint draw) {
  uint luck[LANES];
  for (uint lane = 0; lane < LANES; ++lane) luck[lane] = random_bits(~seed, item * LANES + lane, draw).x;
  Walker walker = {{(floatn)0.3f, (floatn)0.2f, (floatn)0.5f}, load_lanes(luck)};
#pragma unroll 1
  for (int turn = 0; turn < 32; ++turn) walk(&walker, genome);
  return walker;
}
