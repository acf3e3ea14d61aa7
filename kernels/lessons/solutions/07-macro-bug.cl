// A bug in somebody else's header, solved.
// A macro rewrites every later use of its name, so macros get long names in capitals.

//@ run draw

//@ check with resolution=61x37 seed=1
//@ check with resolution=1x1 seed=2 sanitize
//@ check with resolution=29x47 seed=3

#define GLASS_LEAD 0.045f  // how thick the lines between the panes are
#define GLASS_PANES 7      // how many panes fit in the picture's height
#define GLASS_SUNLIGHT 1.15f

#include "lesson_glass.h"

// `uint` is unsigned int. The host supplies `seed`, which picks the random pattern.
kernel void draw(global float4* screen, int2 resolution, uint seed) {
  const int x = get_global_id(0), y = get_global_id(1);
  const float2 p = pane_position(resolution, GLASS_PANES);
  screen[y * resolution.x + x] =
      (float4)(GLASS_SUNLIGHT * glass_color(p, GLASS_LEAD, seed), 1);
}
