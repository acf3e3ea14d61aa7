// Draws the Buddhabrot from an even grid of starting points, with no survey, weights, mirror or short cuts.
// `mismatch` is the share of the scene's light that is missing, extra or misplaced, in the worst of the colours.
// The picture is compared by regions. Where so few orbits land that chance alone would give over 5%, `mismatch`
// is scaled down until it would give just that.

//@ param int orbits = 1
//@ param int red = 2
//@ param int green = 2
//@ param int blue = 2
//@ param int shortest = 1
//@ buffer uint4 totals[9, 7] clear=frame
//@ buffer float4 rows[9, height]
//@ buffer float4 found[9, 7]
//@ buffer float mismatch[1]
//@ view plane center=0,0 height=2
//@ run follow(side=1024) over=1024,1024
//@ run sum_rows
//@ run sum_regions
//@ run compare(side=1024) over=1

#include "points.h"

#define REGIONS ((int2)(9, 7))

float2 next(float2 z, float2 c) {
  return (float2)(z.x * z.x - z.y * z.y, 2 * z.x * z.y) + c;
}

// The step at which the orbit escapes, or 0 if it has not by `longest`. Were this the counter of a loop that
// `follow` then tests against `longest`, Intel's CPU runtime 2026.2 would give eight work-items the first one's.
int escape_time(float2 c, int longest) {
  float2 z = c;
  for (int n = 1; n <= longest; ++n, z = next(z, c)) {
    if (dot(z, z) > 4) return n;
  }
  return 0;
}

kernel void follow(global uint4* totals, int red, int green, int blue, int shortest, float16 camera, int2 resolution,
                   int side) {
  const float2 c = 4 * ((float2)(get_global_id(0), get_global_id(1)) + 0.5f) / side - 2;
  const int time = escape_time(c, max(red, max(green, blue)));
  if (time < shortest) return;
  float2 z = next(c, c);
  for (int n = 2; n < time; ++n, z = next(z, c)) {
    int2 pixel;
    if (find_pixel((float3)(z, 0), camera, resolution, &pixel))
      add_bytes(totals + region_of(pixel, REGIONS, resolution), (float3)(time <= red, time <= green, time <= blue));
  }
}

kernel void sum_rows(global float4* rows, global const float4* screen, int2 resolution) {
  const int column = get_global_id(0), y = get_global_id(1);
  const int4 bounds = region_bounds(column, REGIONS, resolution);
  for (int x = bounds.x; x < bounds.z; ++x) rows[y * REGIONS.x + column] += screen[y * resolution.x + x];
}

kernel void sum_regions(global float4* found, global const float4* rows, int2 resolution) {
  const int column = get_global_id(0), region = get_global_id(1) * REGIONS.x + column;
  const int4 bounds = region_bounds(region, REGIONS, resolution);
  for (int y = bounds.y; y < bounds.w; ++y) found[region] += rows[y * REGIONS.x + column];
}

kernel void compare(global float* mismatch, global const float4* found, global const uint4* totals, float pixel_size,
                    int orbits, int side) {
  const float3 light_of_a_visit = (float3)(0.028f, 0.034f, 0.11f) * pown(4 / (side * pixel_size), 2);
  // One of the scene's orbits stands for several of ours, and a count's variance is its mean times that weight.
  const float weight = 1 + 0.5f * side * side / orbits;
  float3 all = 0, wrong = 0, deviations = 0;
  for (int region = 0; region < REGIONS.x * REGIONS.y; ++region) {
    const float3 visits = convert_float3(totals[region].xyz);
    all += visits;
    wrong += fabs(found[region].xyz / light_of_a_visit - visits);
    deviations += sqrt(weight * visits);
  }
  // A normal error is 0.8 deviations on average. Add four deviations of the sum, and a few stray orbits.
  const float3 chance = 0.8f * deviations + 4 * sqrt(weight * all) + 8 * weight;
  wrong /= fmax(all, chance / 0.05f);
  *mismatch = any(isnan(wrong)) ? INFINITY : fmax(wrong.x, fmax(wrong.y, wrong.z));
}
