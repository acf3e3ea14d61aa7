// The Mandelbrot set, solved.
// Each work-item follows its own point, and stops as soon as that has escaped.

//@ param int iterations = 200 range=1..10000 log "How long to follow a point"
//@ buffer int steps[width, height]
//@ view plane center=-0.65,0 height=2.4
//@ run draw cached

//@ explain resolution=7x5 iterations=3 view.center=-0.3,0.2
//@ check with resolution=61x37 iterations=40
//@ check with resolution=7x5 iterations=3 view.center=-0.3,0.2 sanitize
//@ check with resolution=47x53 iterations=23 view.center=-0.2,0.8 view.height=0.7
//@ check with resolution=1x1 iterations=2000 view.center=-0.75,0.00256
//@ check cost draw stretch=12 "Loop over the steps only: each work-item follows its own point"

#include "lesson_escape.h"

int escape_step(float2 c, int iterations) {
  float2 z = (float2)(0, 0);
  for (int n = 1; n <= iterations; ++n) {
    z = (float2)(z.x * z.x - z.y * z.y, 2 * z.x * z.y) + c;
    if (dot(z, z) > 4) return n;
  }
  return 0;
}

kernel void draw(global float4* screen, global int* steps, int2 resolution,
                 float2 view_center, float pixel_size, int iterations) {
  const int x = get_global_id(0), y = get_global_id(1);
  const float2 from_middle =
      (float2)(x + 0.5f - 0.5f * resolution.x, 0.5f * resolution.y - y - 0.5f);
  const int n = escape_step(view_center + pixel_size * from_middle, iterations);
  steps[y * resolution.x + x] = n;
  screen[y * resolution.x + x] = step_color(n);
}
