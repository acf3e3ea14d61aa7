// Distance estimates: for a point outside a fractal, a radius that is sure to be empty. Each follows the
// point's orbit along with how fast it stretches space; where the orbit ends up, over that stretch, is the
// distance.
#pragma once

#include "rays.h"

#define BULB 0
#define BOX 1
#define JULIA 2

// Every shape fits in a ball of this radius.
#define BOUNDS 1.6f
#define ESCAPE2 16.0f

typedef struct {
  int iterations;
  float2 twist;  // a unit complex number
  float box_scale;
  float4 julia_point;
} Fractal;

typedef struct {
  floatn distance;
  floatn closest;   // the orbit's least squared distance from the origin...
  floatn flattest;  // ...and from a plane. Both pick the colour.
} Probe;

typedef struct {
  floatn re, im;
} Complex;

// r log r / 2, bent so as to pass through 0 at r = 2. Where the iterations run out, the surface is then
// smooth.
INLINE floatn escape_distance(floatn r2, floatn stretch) {
  return OVER(0.25f * (logarithm(r2) * r2 - 8 * M_LN2_F), ROOT(r2) * stretch + 1e-20f);
}

INLINE Complex times(Complex a, Complex b) {
  return (Complex){a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

// By repeated squaring. The exponent is a constant, so only the multiplications remain.
INLINE Complex raised(Complex z, int exponent) {
  Complex result = z;
#pragma unroll
  for (int bit = 8; bit > 0; bit /= 2) {
    if (2 * bit > exponent) continue;
    result = (Complex){result.re * result.re - result.im * result.im, 2 * result.re * result.im};
    if (exponent & bit) result = times(result, z);
  }
  return result;
}

// z -> z^n + c, where a power raises the radius and multiplies both polar angles. Multiplying an angle is
// raising a complex number, so no trigonometry is needed.
INLINE Probe probe_bulb(Points c, const Fractal* fractal) {
  Points z = c;
  floatn r2 = dot_points(z, z), stretch = 1, closest = r2, flattest = z.y * z.y;
  for (int n = 0; n < fractal->iterations && any_lane(r2 < ESCAPE2); ++n) {
    const intn going = r2 < ESCAPE2;
    const floatn ring = ROOT(z.x * z.x + z.z * z.z + 1e-20f), per_ring = OVER((floatn)1, ring);
    const Complex polar = times(raised((Complex){z.y, ring}, power), (Complex){fractal->twist.x, fractal->twist.y});
    const Complex around = raised((Complex){z.z * per_ring, z.x * per_ring}, power);
    floatn growth = power % 2 ? (floatn)power : power * ROOT(r2);
#pragma unroll
    for (int k = 0; k < (power - 1) / 2; ++k) growth *= r2;
    z = (Points){polar.im * around.im + c.x, polar.re + c.y, polar.im * around.re + c.z};
    stretch = going ? growth * stretch + 1 : stretch;
    r2 = going ? dot_points(z, z) : r2;
    closest = lesser(r2, closest);
    flattest = going ? lesser(z.y * z.y, flattest) : flattest;
  }
  return (Probe){greater(escape_distance(r2, stretch), -0.01f), closest, flattest};
}

// Folds space back into a box, turns a ball inside out, then scales and adds c.
INLINE Probe probe_box(Points p, const Fractal* fractal) {
  // A scale within 1.2 of 0 would make a set without bounds, or none.
  const float scale = fractal->box_scale > 0 ? fmax(fractal->box_scale, 1.2f) : fmin(fractal->box_scale, -1.2f);
  const float half_side = scale > 0 ? 2 * (scale + 1) / (scale - 1) : 2, zoom = half_side / 0.75f;
  const Points c = {zoom * p.x, zoom * p.y, zoom * p.z};
  Points z = c;
  floatn stretch = 1, closest = 100, flattest = 100;
  for (int n = 0; n < fractal->iterations + 4; ++n) {
    z = (Points){2 * within(z.x, -1, 1) - z.x, 2 * within(z.y, -1, 1) - z.y, 2 * within(z.z, -1, 1) - z.z};
    const floatn r2 = dot_points(z, z), factor = OVER((floatn)scale, within(r2, 0.25f, 1));
    // An orbit this far out has escaped, and could only overflow.
    const intn going = r2 < 1e12f;
    z = (Points){going ? factor * z.x + c.x : z.x, going ? factor * z.y + c.y : z.y, going ? factor * z.z + c.z : z.z};
    stretch = going ? stretch * greater(factor, -factor) + 1 : stretch;
    closest = lesser(r2, closest);
    flattest = lesser(z.y * z.y, flattest);
  }
  return (Probe){OVER(ROOT(dot_points(z, z)) - half_side, stretch * zoom), closest, flattest};
}

// q -> q^2 + c in the quaternions, on the slice where the fourth part is 0.
INLINE Probe probe_julia(Points p, const Fractal* fractal) {
  const float4 c = fractal->julia_point;
  floatn w = 0, r2 = dot_points(p, p), stretch2 = 1, closest = r2, flattest = p.x * p.x;
  for (int n = 0; n < fractal->iterations + 4 && any_lane(r2 < ESCAPE2 * ESCAPE2); ++n) {
    const intn going = r2 < ESCAPE2 * ESCAPE2;
    const floatn twice = 2 * p.x;
    p = (Points){twice * p.x - r2 + c.x, twice * p.y + c.y, twice * p.z + c.z};
    w = twice * w + c.w;
    stretch2 = going ? 4 * r2 * stretch2 : stretch2;
    r2 = going ? dot_points(p, p) + w * w : r2;
    closest = lesser(r2, closest);
    flattest = going ? lesser(p.x * p.x, flattest) : flattest;
  }
  // Near a critical point the estimate is far too large, so it is capped.
  return (Probe){within(escape_distance(r2, ROOT(stretch2)), -0.01f, 0.25f), closest, flattest};
}

INLINE Probe probe(Points p, const Fractal* fractal) {
  return shape == BULB ? probe_bulb(p, fractal) : shape == BOX ? probe_box(p, fractal) : probe_julia(p, fractal);
}
