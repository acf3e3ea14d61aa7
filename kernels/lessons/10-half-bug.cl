// Find the bug: it worked on my machine
//
// Fewer bytes move faster, so big arrays are often kept as `half`: a float of 16 bits,
// with about 3 digits and nothing above 65504. Here are many noisy photographs of a
// nebula, stored that way. Their mean is a clean picture.
//
// Arithmetic on `half` is an extension, `cl_khr_fp16`, which a device may lack. A host
// must look for that name in the device's list of extensions before it relies on it,
// and a kernel must ask for it with
//
//   #pragma OPENCL EXTENSION cl_khr_fp16 : enable
//
// ArrayFire's host code once queried a device's half precision without looking at that
// list, which stopped it on a device that had none. The author of this kernel assumed
// just as much.
//
// What every device can do is keep halves in memory, point at them, and convert on the
// way in and out:
//
//   float value = vload_half(i, pointer);  // pointer[i]
//   vstore_half(value, i, pointer);
//
// Your task: make `mean_of_shots` right on every device. On most CPUs it does not
// compile. Where it does, it has a second fault, which shows in the bright parts.
//
// Hint: The pragma is no cure: it cannot give a device what it lacks. And a pixel can
// be as bright as 4000. What is the sum of 24 of those, as a `half`?
//
// Hint: Keep the pointer's type, but let no variable be a `half`, and never write
// `shots[...]`.
//
// Hint: Make `sum` a `float`, and add `vload_half(shot * pixels + pixel, shots)` to it.

//@ param int count = 24 range=1..48 "How many photographs"
// Kernelscope has no buffers of half, so this one has another type of 16 bits.
//@ buffer ushort photos[width, height, count]
// `over=` gives the grid of work-items, where it is not the shape of a buffer.
//@ setup photograph over=width,height group=32,1
//@ run draw
//@ show screen size=800,450

//@ explain resolution=5x7 count=8
//@ check with resolution=61x37 count=41 seed=1
//@ check with resolution=1x1 count=1 seed=2 sanitize
//@ check with resolution=23x17 count=7 seed=3
//@ check with resolution=5x7 count=8
//@ check screen against="solutions/10-half-bug.cl" tolerance=0.002
//@ check cost draw stretch=48 "Write no loop over the picture: each work-item paints its own pixel"

#include "lesson_nebula.h"  // has the kernel `photograph`

// The photographs lie one after another, and each has `pixels` values.
float mean_of_shots(global const half* shots, int count, int pixels, int pixel) {
  // TODO: find what only some devices can do.
  half sum = 0;
  for (int shot = 0; shot < count; ++shot) sum += shots[shot * pixels + pixel];
  return sum / count;
}

kernel void draw(global float4* screen, global const ushort* photos, int2 resolution,
                 int count) {
  const int pixel = get_global_id(1) * resolution.x + get_global_id(0);
  const float mean = mean_of_shots((global const half*)photos, count,
                                   resolution.x * resolution.y, pixel);
  screen[pixel] = nebula_color(mean);
}
