// Find the bug: an error in somebody else's header
//
// This is the first of three bugs that really shipped, in the ArrayFire library. They
// are written afresh here. This one built on most drivers and failed on one, with an
// error in the driver's own header.
//
// OpenCL programs are compiled on the user's machine, as they start. That lets the host
// fix numbers at the last moment, with options such as `-D name=value`, so that the
// compiler can unroll loops and size arrays. Each option acts as a `#define` above the
// first line, and above the headers that the driver silently includes. The three below
// stand for such options.
//
// Your task: make this stained glass compile, without changing what it draws. The error
// points into `lesson_glass.h`, which you cannot edit and which works in other
// programs. The line that it blames is
//
//   float2 pane_position(int2 resolution, float dim) {
//
// Hint: The compiler never sees the line as it is printed here. What has the
// preprocessor made of it?
//
// Hint: It sees `float 7` where an argument should be. A macro replaces its name
// everywhere, whatever the name meant there. In ArrayFire it was this very name.
//
// Hint: Rename the macro, and its use in the kernel, to something that no header would
// choose, such as `GLASS_PANES`. Moving it below the `#include` also works here, but a
// `-D` option cannot be moved.

//@ run draw

//@ check with resolution=61x37 seed=1
//@ check with resolution=1x1 seed=2 sanitize
//@ check with resolution=29x47 seed=3
//@ check screen against="solutions/07-macro-bug.cl" tolerance=0.01 outliers=0.005

// TODO: one of these lines breaks the header.
#define lead 0.045f  // how thick the lines between the panes are
#define dim 7        // how many panes fit in the picture's height
#define sunlight 1.15f

#include "lesson_glass.h"

// `uint` is unsigned int. The host supplies `seed`, which picks the random pattern.
kernel void draw(global float4* screen, int2 resolution, uint seed) {
  const int x = get_global_id(0), y = get_global_id(1);
  const float2 p = pane_position(resolution, dim);
  screen[y * resolution.x + x] = (float4)(sunlight * glass_color(p, lead, seed), 1);
}
