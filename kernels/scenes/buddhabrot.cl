// Where the orbits that escape the Mandelbrot set spend their time, with one iteration limit for each colour.
// Most starting points add little, so a survey first rates each patch of them by how much of its light lands
// in view. Orbits then start more often in the good patches and count for less, which leaves the mean unchanged.

//@ param int red = 5000 range=2..200000 log label="Red up to" "Red shows the orbits that escape within this many iterations"
//@ param int green = 500 range=2..200000 log label="Green up to" "The same for green"
//@ param int blue = 60 range=2..200000 log label="Blue up to" "The same for blue"
//@ param int shortest = 20 range=1..10000 log advanced "Quicker orbits are left out, since they only add haze"
//@ param int orbits = 4194304 cpu=49152 fit=4096 range=1024..8388608 log advanced "How many orbits start in each sample"
//@ param float exposure = 1 range=0.02..100 log group=Look "Brightens the picture"
//@ param int survey = 1024 cpu=256 fit choices=32,64,128,256,512,1024,2048 advanced "Patches along the survey's side; more of them help a close view"
//@ param int group_size = 64 cpu=32 choices=32,64,128,256 label="Work-group" advanced "Work-items in a group"
//@ buffer uint worth[survey, survey / 2]
//@ buffer uint worth_before[survey * (survey / 2) + 1]
//@ buffer uint4 visits[width, height]
//@ view plane center=-0.42,0 height=2.75 rotate=90
//@ show screen tonemap=filmic exposure=exposure fit
//@ run rate_patches cached over=survey,survey/2 group=8,group_size/8 cost=4000
//@ run std.scan(values=worth, result=worth_before) cached
//@ run follow_orbits over=orbits group=group_size cost=red+green+blue rate="orbits",orbits
//@ run expose over=width,height group=group_size,1
//@ samples 4096

//@ explain orbits=2048 survey=32 red=60 green=30 blue=15 shortest=4 resolution=32x16
//@ check with orbits=100003 survey=128 red=25 green=40 blue=15 shortest=8 view.center=-0.4,0.2 view.height=1.5 resolution=9x7
//@ check with orbits=6007 survey=32 red=12 green=9 blue=6 shortest=4 resolution=3x2 sanitize
//@ check mismatch by="checks/buddhabrot.cl" range=0..0.05
// One patch that a device rates differently moves all the orbits after it.
//@ check screen varies
//@ check screen tolerance=0.001

#include "random.h"

// A patch is worth a power of two up to this, so that an orbit's weight is whole and sums exactly.
#define MOST_WORTH 64

// The set is its own mirror image, so orbits start in the upper half of the disc that holds it.
float2 point_in_patch(uint2 patch, float2 within, int survey) {
  return (convert_float2(patch) + within) * (4.0f / survey) - (float2)(2, 0);
}

float2 next_point(float2 z, float2 c) {
  return (float2)(z.x * z.x - z.y * z.y + c.x, 2 * z.x * z.y + c.y);
}

// The iteration at which the orbit of c leaves the circle of radius 2, or 0 if it has not by `limit`.
int escape_time(float2 c, int limit) {
  const float x = c.x - 0.25f, y2 = c.y * c.y, q = x * x + y2;
  if (q * (q + x) < 0.25f * y2 || (c.x + 1) * (c.x + 1) + y2 < 0.0625f)
    return 0;  // the cardioid, and the disc beside it
  float2 z = 0, remembered = 0;
  for (int n = 1; n <= limit; ++n) {
    z = next_point(z, c);
    if (z.x * z.x + z.y * z.y > 4) return n;
    // Brent's test: an orbit that comes back to a point never leaves.
    if (z.x == remembered.x && z.y == remembered.y) return 0;
    if (popcount(n) == 1) remembered = z;
  }
  return 0;
}

// From the plane to pixels.
typedef struct {
  float2 center, per_x, per_y, middle, size;
} Projection;

Projection projection_for(float2 view_center, float4 view_axes, float pixel_size, int2 canvas) {
  const float2 size = convert_float2(canvas), scale = (float2)(1, -1) / pixel_size;
  return (Projection){view_center, view_axes.xz * scale, view_axes.yw * scale, 0.5f * size, size};
}

// Gives the pixel in `at`, and returns whether it is in the picture.
bool lands(float x, float y, const Projection* view, float2* at) {
  *at = view->middle + (x - view->center.x) * view->per_x + (y - view->center.y) * view->per_y;
  return at->x >= 0 && at->y >= 0 && at->x < view->size.x && at->y < view->size.y;
}

kernel void rate_patches(global uint* worth, int survey, int red, int green, int blue, int shortest, float2 view_center,
                         float4 view_axes, float pixel_size, int2 canvas) {
  const uint2 patch = (uint2)(get_global_id(0), get_global_id(1));
  const Projection view = projection_for(view_center, view_axes, pixel_size, canvas);
  const int limit = min(max(red, max(green, blue)), 1000);
  int slowest = 0, stayed = 0, seen = 0;
  for (int corner = 0; corner < 4; ++corner) {
    const float2 c = point_in_patch(patch, (float2)(corner % 2, corner / 2), survey);
    const int time = escape_time(c, limit);
    stayed += time == 0;
    slowest = max(slowest, time);
    float2 z = c, at;
    for (int n = 2; n < time; ++n) {
      z = next_point(z, c);
      seen += lands(z.x, z.y, &view, &at) + lands(z.x, -z.y, &view, &at);
    }
  }
  // A patch on the edge of the set holds long orbits, whatever its corners did.
  uint rating = stayed % 4 != 0 ? MOST_WORTH / 8 : 1;
  while (rating < MOST_WORTH && rating * 4 <= seen) rating *= 2;
  // Far from the set, escape times change too slowly for a long orbit to hide between the corners.
  if (stayed == 0 && slowest < min(shortest / 2, 6)) rating = 0;
  worth[patch.y * survey + patch.x] = rating;
}

kernel void follow_orbits(global uint4* visits, global const uint* worth_before, int survey, uint orbits, int red,
                          int green, int blue, int shortest, float2 view_center, float4 view_axes, float pixel_size,
                          int2 canvas, int2 origin, int2 resolution, uint seed, uint sample) {
  const uint i = get_global_id(0), patches = survey * (survey / 2);
  if (i >= orbits) return;
  // Each orbit draws from its own slice of the total worth: even cover, and neighbours that run equally long.
  const float4 u = random_uniform(seed, i, sample);
  const uint ticket = (((ulong)i << 12) + (uint)(u.z * 4096)) * worth_before[patches] / ((ulong)orbits << 12);
  uint patch = 0;
  for (uint reach = patches / 2; reach > 0; reach /= 2) patch += worth_before[patch + reach] <= ticket ? reach : 0;
  const uint weight = MOST_WORTH / (worth_before[patch + 1] - worth_before[patch]);

  const float2 c = point_in_patch((uint2)(patch % survey, patch / survey), u.xy, survey);
  const int time = escape_time(c, max(red, max(green, blue)));
  if (time < shortest) return;

  // One addition serves all the colours: the lane says how many of the limits the orbit outlasted.
  global uint* lane = (global uint*)visits + (time > red) + (time > green) + (time > blue);
  const Projection view = projection_for(view_center, view_axes, pixel_size, canvas);
  // The first point, c itself, would only draw the set's outline.
  float2 z = c, at;
  for (int n = 2; n < time; ++n) {
    z = next_point(z, c);
#pragma unroll
    for (int side = -1; side <= 1; side += 2) {
      if (!lands(z.x, side * z.y, &view, &at)) continue;
      const uint x = (int)at.x - origin.x, y = (int)at.y - origin.y;
      if (x < resolution.x && y < resolution.y) atomic_add(lane + 4 * ((size_t)y * resolution.x + x), weight);
    }
  }
}

// The visits of the orbits that a limit admits: those that outlasted none but the limits below it.
float admitted(float4 lanes, int limit, int other, int another) {
  const int below = (other < limit) + (another < limit);
  return lanes.x + (below > 0 ? lanes.y : 0) + (below > 1 ? lanes.z : 0);
}

// Light is in proportion to visits per unit of area, so the engine's mean of the samples is the accumulation.
kernel void expose(global float4* screen, global uint4* visits, global const uint* worth_before, int survey,
                   uint orbits, int red, int green, int blue, float pixel_size, int2 resolution) {
  if (get_global_id(0) >= resolution.x) return;
  const size_t i = get_global_id(1) * resolution.x + get_global_id(0);
  const float patch_pixels = 4 / (survey * pixel_size);
  const float density =
      patch_pixels * patch_pixels * worth_before[survey * (survey / 2)] / ((float)MOST_WORTH * orbits);
  const float4 lanes = convert_float4(visits[i]) * density;
  visits[i] = 0;
  const float3 seen =
      (float3)(admitted(lanes, red, green, blue), admitted(lanes, green, red, blue), admitted(lanes, blue, red, green));
  screen[i] = (float4)(seen * (float3)(0.028f, 0.034f, 0.11f), 1);
}
