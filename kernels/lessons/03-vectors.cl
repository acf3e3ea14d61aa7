// Vectors
//
// OpenCL C has vectors of 2, 3, 4, 8 and 16 numbers, called lanes: `float3`, `int2`,
// `uchar4` and so on. Arithmetic works lane by lane, and a plain number stands for
// itself in every lane.
//
//   float2 p = (float2)(3, 4);
//   float3 a = (float3)(p, 1);   // 3, 4, 1
//   float3 b = 2 * a + a;        // 9, 12, 3
//   float2 q = b.zx;             // 3, 9
//
// The first four lanes are `x`, `y`, `z` and `w`, and you may pick them in any order.
// Mind the type before the brackets: without it, `(3, 4)` is C's comma operator, and
// means 4.
//
// The maths library needs no `#include`, and takes vectors too: `sqrt`, `sin`, `min`,
// `max`, `clamp`. For geometry there are `dot(a, b)`, `length(a)`, `distance(a, b)`,
// and `normalize(a)`, which scales to length 1. Write constants with an `f`, as in
// `0.5f`, and `max(x, 0.0f)` rather than `max(x, 0)`.
//
// Your task: turn the flat disc into a lit ball. The normal, the direction that its
// surface faces, has the x and y of `p`, and the positive z that makes its length 1.
// The light is the dot product of the normal and `sun`, once that too has length 1;
// where that is negative it is night, and the light is 0.
//
// Hint: The normal's x*x + y*y + z*z is 1, and `dot(p, p)` is x*x + y*y.
//
// Hint: The normal is `(float3)(p, sqrt(1 - dot(p, p)))`. If the day is too bright,
// look at the length of `sun`.
//
// Hint: The light is `max(dot(normal, normalize(sun)), 0.0f)`.

//@ run draw

//@ explain resolution=5x7
//@ check with resolution=61x37
//@ check with resolution=1x1 sanitize
//@ check with resolution=43x59
//@ check with resolution=5x7
//@ check screen against="solutions/03-vectors.cl" tolerance=0.005 outliers=0.005
//@ check cost draw stretch=12 "Write no loop over the picture: each work-item paints its own pixel"

#include "lesson_planet.h"

float3 planet_color(float2 p) {
  const float3 sun = (float3)(-3, 2, 2);
  // TODO: work out the normal and the light.
  const float3 normal = (float3)(p, 0);
  const float light = 0.5f;
  return cloud_color(normal) * (0.05f + light);
}

kernel void draw(global float4* screen, int2 resolution) {
  const int x = get_global_id(0), y = get_global_id(1);
  const float2 p = place_of(x, y, resolution);  // the planet has radius 1
  const float3 color = dot(p, p) < 1 ? planet_color(p) : sky_color(p);
  screen[y * resolution.x + x] = (float4)(color, 1);
}
