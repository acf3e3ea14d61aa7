// First pixels
//
// Chapter: First kernels
//
// In C you would paint a picture with two loops:
//
//   for (int y = 0; y < height; ++y)
//     for (int x = 0; x < width; ++x)
//       screen[y * width + x] = color_of(x, y);
//
// In OpenCL you write only the body, as a function marked `kernel`. A device, which may
// be a graphics card or your CPU, runs it once for every x and y, many at a time and in
// no promised order. Each run is a work-item. It asks which one it is with
// `get_global_id(0)` for x and `get_global_id(1)` for y.
//
// Figure: the pixels of a picture 4 wide, by index. Work-item (2, 1) has 1 * 4 + 2.
//
//   y = 0 | 0 1 2 3
//   y = 1 | 4 5 [6] 7
//   y = 2 | 8 9 10 11
//
// Kernelscope fills in the arguments by their names. `screen` is the picture, row after
// row from the top; `global` says that it lies in memory that all work-items see. Each
// pixel is a `float4`: red, green, blue and opacity, from 0 to 1. `resolution.x` is the
// width, and `resolution.y` the height.
//
// Your task: `sunset(across, down)` gives the colour of a landscape, where both numbers
// run from 0 to 1. So far every work-item asks for the same `down`. Make it y as a
// fraction of the height, and save. The picture follows, and a check compares it with
// the solution's at several sizes. Lines that start with `//@` are for Kernelscope;
// `run` names the kernel, and `check` says what is compared.
//
// Hint: The line above the gap does the same job for x.
//
// Hint: If all is night sky, you divided one `int` by another, which gives 0 here, just
// as in C. Write `(float)y / resolution.y`.

//@ run draw

//@ explain resolution=5x7
//@ check with resolution=61x37
//@ check with resolution=1x7 sanitize
//@ check with resolution=5x7
//@ check with resolution=23x64
//@ check screen against="solutions/01-first-pixels.cl" tolerance=0.005
//@ check cost draw stretch=12 "Write no loop over the picture: each work-item paints its own pixel"

#include "lesson_sunset.h"

kernel void draw(global float4* screen, int2 resolution) {
  const int x = get_global_id(0);
  const int y = get_global_id(1);

  const float across = (float)x / resolution.x;
  // TODO: make this run from 0 in the top row towards 1 in the bottom row.
  const float down = 0.3f;

  screen[y * resolution.x + x] = sunset(across, down);
}
