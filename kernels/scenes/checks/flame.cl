// Plays the chaos game of a still `flame` again, with other dice and with the variations in polar form.
// `mismatch` is the share of the scene's light that is missing, extra or misplaced.

//@ param int count = 1
//@ param int symmetry = 1
//@ param color outer = 0,0,0
//@ param color middling = 0,0,0
//@ param color inner = 0,0,0
//@ buffer float2 genes[24]
//@ buffer float flame_radius[1]
//@ buffer float history[(width * height + 7) / 8 * 8, 3]
//@ buffer uint4 totals[width, height] clear=frame
//@ buffer float mismatch[1]
//@ view plane center=0,0 height=2
//@ run play(hops=256) over=512
//@ run compare(points=256*512, stride=history.width) over=1

#include "points.h"
#include "random.h"

// As in flame/genome.h.
typedef struct {
  float2 x_axis, y_axis, offset, place;
  float scale, threshold, shade;
  int variation;
} Map;

float2 polar(float r, float angle) { return r * (float2)(cos(angle), sin(angle)); }

float2 bent(int variation, float2 p, bool coin) {
  const float r = length(p), angle = atan2(p.y, p.x);
  const float2 curl = (float2)(1, 0) + 0.6f * p;
  switch (variation) {
    case 0: return p;
    case 1: return p / (r * r);
    case 2: return polar(sqrt(r), angle / 2 + (coin ? M_PI_F : 0));
    case 3: return polar(r, angle + M_PI_2_F - r * r);
    case 4: return sin(p);
    case 5: return polar(r, 2 * angle);
    case 6: return 4 * p / (r * r + 4);
    case 7: return 2 * p / (r + 1);
    default: return polar(r / length(curl), angle - atan2(curl.y, curl.x));
  }
}

kernel void play(global uint4* totals, global const float2* genes, global const float* flame_radius, int symmetry,
                 float3 inner, float3 middling, float3 outer, float16 camera, int2 resolution, int hops) {
  global const Map* maps = (global const Map*)genes;
  float2 p = (float2)(0.1f, 0.4f);
  float shade = 0;
  for (int hop = -40; hop < hops; ++hop) {
    const float4 dice = random_uniform(0, get_global_id(0), hop);
    const int m = (dice.x >= maps[1].threshold) + (dice.x >= maps[2].threshold) + (dice.x >= maps[3].threshold);
    const Map map = maps[m];
    p = map.place + map.scale * bent(map.variation, p.x * map.x_axis + p.y * map.y_axis + map.offset, dice.y < 0.5f);
    shade = mix(shade, map.shade, m == 0 ? 0.13f : 0.7f);
    const float2 shown = polar(length(p) / (2 * *flame_radius), atan2(p.y, p.x) + 2 * M_PI_F * floor(dice.z * symmetry) / symmetry);
    if (hop >= 0) add_to_pixel(totals, (float3)(shown, 0), 255 * ramp(shade, inner, middling, outer), camera, resolution);
  }
}

kernel void compare(global float* mismatch, global const float* history, global const uint4* totals, int2 resolution,
                    float pixel_size, int count, int points, int stride) {
  const int2 regions = regions_for(count, (int2)(13, 9));
  float all = 0, wrong = 0;
  for (int region = 0; region < regions.x * regions.y; ++region) {
    const int4 bounds = region_bounds(region, regions, resolution);
    float3 expected = 0, found = 0;
    for (int y = bounds.y; y < bounds.w; ++y) {
      for (int x = bounds.x; x < bounds.z; ++x) {
        const int i = y * resolution.x + x;
        expected += convert_float3(totals[i].xyz) / (255.0f * points * pixel_size * pixel_size);
        found += (float3)(history[i], history[stride + i], history[2 * stride + i]);
      }
    }
    all += dot(expected, (float3)1);
    wrong += dot(fabs(found - expected), (float3)1);
  }
  *mismatch = wrong / all;
}
