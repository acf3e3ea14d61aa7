// Parameters and time
//
// The ordinary program that launches kernels is called the host. Here that is
// Kernelscope. Before each launch the host sets the kernel's arguments, and every
// work-item gets the same values. Changing them costs almost nothing and needs no
// compiling, so an animation is one kernel launched again for each frame.
//
// A `//@ param` line makes a slider. To get its value, give the kernel an argument of
// the same name and type, in any position. A few names need no declaration, among them:
//
//   float time      seconds since the start
//   float2 mouse    the pointer, in pixels
//
// Your task: one stone has made a frozen ripple. Make it spread, and add a second
// ripple of the same kind round the pointer. At a distance r from its source, a
// spreading ripple has the level
//
//   sin(2 * M_PI_F * (r / wavelength - frequency * time))
//
// where `M_PI_F` is pi as a `float`. Where two ripples meet, their levels add. Then
// move the pointer near the stone, and play with the sliders.
//
// Hint: `draw` needs three more arguments: `frequency`, `time` and `mouse`.
//
// Hint: Only kernels get arguments by name. `ripple` is an ordinary function, so pass
// it what it needs, for instance `frequency * time` as one number.
//
// Hint: With `- turns` inside the brackets in `ripple`, the level is the sum of
// `ripple(distance(here, stone), wavelength, frequency * time)` and the same for
// `mouse`.

//@ param float wavelength = 32 range=8..300 log "From one crest to the next, in pixels"
//@ param float frequency = 1 range=0..6 "Crests in each second"
//@ run draw

//@ explain resolution=5x7
//@ check with resolution=61x37 wavelength=11 frequency=4 mouse=45,12
//@ check with resolution=1x1 wavelength=8 frequency=2.5 mouse=3,2 sanitize
//@ check with resolution=31x53 wavelength=23 frequency=1.3 mouse=7,40
//@ check with resolution=5x7
//@ check screen against="solutions/04-parameters-and-time.cl" tolerance=0.005 frames=2
//@ check screen against="solutions/04-parameters-and-time.cl" tolerance=0.005 frames=5
//@ check cost draw stretch=12 "Write no loop over the picture: each work-item paints its own pixel"

#include "lesson_water.h"

float ripple(float r, float wavelength) {
  return sin(2 * M_PI_F * (r / wavelength));
}

kernel void draw(global float4* screen, int2 resolution, float wavelength) {
  const int x = get_global_id(0), y = get_global_id(1);
  const float2 here = (float2)(x, y);
  const float2 stone = (float2)(0.4f * resolution.x, 0.5f * resolution.y);

  // TODO: make this ripple spread, and add another round the pointer.
  const float level = ripple(distance(here, stone), wavelength);

  screen[y * resolution.x + x] = water_color(level);
}
