// Vectors, solved.
// A surface is as bright as the cosine between its normal and the sun, which is a dot product.

//@ run draw

//@ explain resolution=5x7
//@ check with resolution=61x37
//@ check with resolution=1x1 sanitize
//@ check with resolution=43x59
//@ check with resolution=5x7
//@ check cost draw stretch=12 "Write no loop over the picture: each work-item paints its own pixel"

#include "lesson_planet.h"

float3 planet_color(float2 p) {
  const float3 sun = (float3)(-3, 2, 2);
  const float3 normal = (float3)(p, sqrt(1 - dot(p, p)));
  const float light = max(dot(normal, normalize(sun)), 0.0f);
  return cloud_color(normal) * (0.05f + light);
}

kernel void draw(global float4* screen, int2 resolution) {
  const int x = get_global_id(0), y = get_global_id(1);
  const float2 p = place_of(x, y, resolution);  // the planet has radius 1
  const float3 color = dot(p, p) < 1 ? planet_color(p) : sky_color(p);
  screen[y * resolution.x + x] = (float4)(color, 1);
}
