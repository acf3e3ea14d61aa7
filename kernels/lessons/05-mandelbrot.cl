// The Mandelbrot set
//
// A work-item may loop and branch like any C function. Its variables are its own, in
// what OpenCL calls private memory. The Mandelbrot set suits a device perfectly: much
// arithmetic for each pixel, and no pixel needs another.
//
// Take a point c of the plane as a complex number. Start with z = 0, and replace z by
// z*z + c again and again. Once z is more than 2 from the origin it will never return:
// it has escaped. The set is the points that never do. With x for the real part and y
// for the imaginary part, z*z is
//
//   (float2)(z.x * z.x - z.y * z.y, 2 * z.x * z.y)
//
// Your task: make `escape_step` return the number of the step after which z has first
// escaped, counting from 1, or 0 if it has not after `iterations` steps. Always give a
// loop such a limit, since OpenCL has no way to interrupt a kernel.
//
// The `view` line lets you drag the picture and zoom with the wheel, and supplies
// `view_center` and `pixel_size`; `cached` skips the kernel while nothing changes. Zoom
// in until the picture turns to blocks: that is where the 7 digits of a `float` run
// out.
//
// Hint: What is there now is step 1. Put it in a loop, and return from inside the loop.
//
// Hint: Work out both new parts of z from the old z. If you assign `z.x` first, `z.y`
// sees the new value. Assigning the whole vector at once avoids that.
//
// Hint: Loop with `for (int n = 1; n <= iterations; ++n)`. Inside, set z to its square
// plus `c`, and then `if (dot(z, z) > 4) return n;`.

//@ param int iterations = 200 range=1..10000 log "How long to follow a point"
//@ buffer int steps[width, height]
//@ view plane center=-0.65,0 height=2.4
//@ run draw cached

//@ explain resolution=7x5 iterations=3 view.center=-0.3,0.2
//@ check with resolution=61x37 iterations=40
//@ check with resolution=7x5 iterations=3 view.center=-0.3,0.2 sanitize
//@ check with resolution=47x53 iterations=23 view.center=-0.2,0.8 view.height=0.7
//@ check with resolution=1x1 iterations=2000 view.center=-0.75,0.00256
//@ check steps against="solutions/05-mandelbrot.cl" outliers=0.01
//@ check cost draw stretch=12 "Loop over the steps only: each work-item follows its own point"

#include "lesson_escape.h"

int escape_step(float2 c, int iterations) {
  float2 z = (float2)(0, 0);
  // TODO: this is only step 1, in which z*z is 0. Take up to `iterations` steps.
  z = c;
  if (dot(z, z) > 4) return 1;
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
