// Draws the Buddhabrot from an even grid of starting points, with no survey, weights, mirror or short cuts.
// `mismatch` is the share of the scene's light that is missing, extra or misplaced, in the worst of the colours.

//@ param int orbits = 1
//@ param int red = 2
//@ param int green = 2
//@ param int blue = 2
//@ param int shortest = 1
//@ buffer uint4 totals[width, height] clear=frame
//@ buffer float mismatch[1]
//@ view plane center=0,0 height=2
//@ run follow(side=1024) over=1024,1024
//@ run compare(side=1024) over=1

#include "points.h"

float2 next(float2 z, float2 c) { return (float2)(z.x * z.x - z.y * z.y, 2 * z.x * z.y) + c; }

kernel void follow(global uint4* totals, int red, int green, int blue, int shortest, float16 camera, int2 resolution,
                   int side) {
  const float2 c = 4 * ((float2)(get_global_id(0), get_global_id(1)) + 0.5f) / side - 2;
  const int longest = max(red, max(green, blue));
  int time = 0;
  for (float2 z = 0; time <= longest && dot(z, z) <= 4; ++time) z = next(z, c);
  if (time < shortest || time > longest) return;
  float2 z = next(c, c);
  for (int n = 2; n < time; ++n, z = next(z, c))
    add_to_pixel(totals, (float3)(z, 0), (float3)(time <= red, time <= green, time <= blue), camera, resolution);
}

kernel void compare(global float* mismatch, global const float4* screen, global const uint4* totals, int2 resolution,
                    float pixel_size, int orbits, int side) {
  const float3 light_of_a_visit = (float3)(0.028f, 0.034f, 0.11f) * pown(4 / (side * pixel_size), 2);
  const int2 regions = regions_for(orbits, (int2)(9, 7));
  float3 all = 0, wrong = 0;
  for (int region = 0; region < regions.x * regions.y; ++region) {
    const int4 bounds = region_bounds(region, regions, resolution);
    float3 expected = 0, found = 0;
    for (int y = bounds.y; y < bounds.w; ++y) {
      for (int x = bounds.x; x < bounds.z; ++x) {
        expected += convert_float3(totals[y * resolution.x + x].xyz) * light_of_a_visit;
        found += screen[y * resolution.x + x].xyz;
      }
    }
    all += expected;
    wrong += fabs(found - expected);
  }
  wrong /= all;
  *mismatch = fmax(wrong.x, fmax(wrong.y, wrong.z));
}
