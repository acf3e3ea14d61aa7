// The Mandelbrot set as a textbook writes it, one pixel to a work-item.
// `mandelbrot` counts the same steps faster, and to any depth; this is the plain twin to read first and to compare it with.

//@ param int iterations = 1000 range=1..100000000 log "How long to follow a point before calling it inside"
//@ param float bailout = 256 range=2..1e6 log advanced "The radius past which a point has escaped"
//@ param bool julia = false "Draw the Julia set of one point instead"
//@ param float2 julia_point = -0.7269,0.1889 range=-2..2 "The constant of the Julia set"
//@ param choice palette choices=dusk,ember,glacier,orchid,ink group=Look "The colours"
//@ param float cycles = 1 range=0.05..20 log group=Look "How quickly the colours repeat"
//@ param float shift = 0 range=0..1 group=Look "Turns the palette"
//@ param int lap = 1000000 range=10..1000000 log label="Launch steps" advanced "The most steps in one launch: a driver resets a GPU that is busy for seconds"
//@ buffer uint escape[width, height]
//@ buffer float2 last_z[width, height] scratch
//@ view plane center=-0.65,0 height=2.5
//@ show screen fit
// The profiler counts each pixel once, in the first lap.
//@ repeat (iterations+lap-1)/lap
//@   run draw(first=iteration*lap) cost=min(iterations,lap) rate="pixels",width*height*(1-min(iteration,1))
//@ end
//@ samples 64

//@ explain iterations=100
//@ check with iterations=80 bailout=2 view.rotate=30
//@ check with iterations=60 lap=25 julia=true view.center=0,0
//@ check with iterations=40 resolution=37x21 sanitize
//@ check escape against="checks/mandelbrot.cl" outliers=0.002
//@ check screen outliers=0.003

#include "escape_colors.h"
#include "view.h"

bool is_beyond(float2 z, float radius) {
  return z.x * z.x + z.y * z.y > radius * radius;
}

kernel void draw(global float4* screen, global uint* escape, global float2* last_z, int2 resolution, int2 origin,
                 int2 canvas, uint sample, float2 view_center, float4 view_axes, float pixel_size, uint first, uint lap,
                 uint iterations, float bailout, int julia, float2 julia_point, int palette, float cycles,
                 float shift) {
  const int2 pixel = (int2)(get_global_id(0), get_global_id(1));
  const size_t i = (size_t)pixel.y * resolution.x + pixel.x;
  const float2 position = convert_float2(origin + pixel) + sample_position(sample);
  const float2 point = view_center + pixel_size * plane_offset(position, canvas, view_axes);

  const float2 c = julia ? julia_point : point;
  float2 z = julia ? point : (float2)(0, 0);
  if (first > 0) {  // go on from the last lap, unless the point has escaped
    z = last_z[i];
    if (is_beyond(z, bailout)) return;
  }

  // z -> z^2 + c, until z leaves the circle or we give up.
  uint n = first;
  bool escaped = false;
  while (!escaped && n < min(iterations, first + lap)) {
    z = (float2)(z.x * z.x - z.y * z.y, 2 * z.x * z.y) + c;
    escaped = is_beyond(z, bailout);
    ++n;
  }
  if (!escaped) n = 0;

  last_z[i] = z;
  if (sample == 0) escape[i] = n;
  screen[i] = escape_color(n, z.x * z.x + z.y * z.y, palette, cycles, shift);
}
