// The half that nobody asked for, solved.
// Halves are only stored. They are loaded as floats, which every device can do, and added up as floats.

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
//@ check cost draw stretch=48 "Write no loop over the picture: each work-item paints its own pixel"

#include "lesson_nebula.h"  // has the kernel `photograph`

// The photographs lie one after another, and each has `pixels` values.
float mean_of_shots(global const half* shots, int count, int pixels, int pixel) {
  float sum = 0;
  for (int shot = 0; shot < count; ++shot)
    sum += vload_half(shot * pixels + pixel, shots);
  return sum / count;
}

kernel void draw(global float4* screen, global const ushort* photos, int2 resolution,
                 int count) {
  const int pixel = get_global_id(1) * resolution.x + get_global_id(0);
  const float mean = mean_of_shots((global const half*)photos, count,
                                   resolution.x * resolution.y, pixel);
  screen[pixel] = nebula_color(mean);
}
