// Parameters and time, solved.
// A kernel remembers nothing: the ripples move because each frame is handed a later `time`.

//@ param float wavelength = 32 range=8..300 log "From one crest to the next, in pixels"
//@ param float frequency = 1 range=0..6 "Crests in each second"
//@ run draw

//@ explain resolution=5x7
//@ check with resolution=61x37 wavelength=11 frequency=4 mouse=45,12
//@ check with resolution=1x1 wavelength=8 frequency=2.5 mouse=3,2 sanitize
//@ check with resolution=31x53 wavelength=23 frequency=1.3 mouse=7,40
//@ check with resolution=5x7
//@ check cost draw stretch=12 "Write no loop over the picture: each work-item paints its own pixel"

#include "lesson_water.h"

float ripple(float r, float wavelength, float turns) {
  return sin(2 * M_PI_F * (r / wavelength - turns));
}

kernel void draw(global float4* screen, int2 resolution, float wavelength,
                 float frequency, float time, float2 mouse) {
  const int x = get_global_id(0), y = get_global_id(1);
  const float2 here = (float2)(x, y);
  const float2 stone = (float2)(0.4f * resolution.x, 0.5f * resolution.y);

  const float level = ripple(distance(here, stone), wavelength, frequency * time) +
                      ripple(distance(here, mouse), wavelength, frequency * time);

  screen[y * resolution.x + x] = water_color(level);
}
