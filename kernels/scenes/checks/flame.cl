// Plays the chaos game of a still `flame` again, with other dice and with the variations in polar form.
// `mismatch` is the share of the scene's light that is missing, extra or misplaced, beyond what chance explains.
// The picture is cut into 13 by 9 regions, and 32 separate games show how much each region's light varies.
// `tone_error` is how far the worst pixel is from what its light should look like.

//@ param int count = 1
//@ param int symmetry = 1
//@ param color outer = 0,0,0
//@ param color middling = 0,0,0
//@ param color inner = 0,0,0
//@ buffer float2 genes[24]
//@ buffer float flame_radius[1]
//@ buffer float history[(width * height + 7) / 8 * 8, 3]
//@ buffer float remembered[1]
//@ buffer uint4 totals[13, 9, 32] clear=frame
//@ buffer float4 tallies[13, 9]
//@ buffer float mismatch[1]
//@ buffer float tone_error[1]
//@ view plane center=0,0 height=2
//@ run play(hops=512) over=32,16
//@ run tally(points=16*512, stride=history.width)
//@ run compare(points=32*16*512) over=1

#include "points.h"
#include "random.h"

#define REGIONS ((int2)(13, 9))
#define REGION_COUNT (13 * 9)
#define GAMES 32

// As in flame/genome.h.
typedef struct {
  float2 x_axis, y_axis, offset, place;
  float scale, threshold, shade;
  int variation;
} Map;

float2 polar(float r, float angle) {
  return r * (float2)(cos(angle), sin(angle));
}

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
  const int game = get_global_id(0), walker = get_global_id(1) * GAMES + game;
  float2 p = (float2)(0.1f, 0.4f);
  float shade = 0;
  for (int hop = -40; hop < hops; ++hop) {
    const float4 dice = random_uniform(0, walker, hop);
    const int m = (dice.x >= maps[1].threshold) + (dice.x >= maps[2].threshold) + (dice.x >= maps[3].threshold);
    const Map map = maps[m];
    p = map.place + map.scale * bent(map.variation, p.x * map.x_axis + p.y * map.y_axis + map.offset, dice.y < 0.5f);
    shade = mix(shade, map.shade, m == 0 ? 0.13f : 0.7f);
    const float2 shown =
        polar(length(p) / (2 * *flame_radius), atan2(p.y, p.x) + 2 * M_PI_F * floor(dice.z * symmetry) / symmetry);
    int2 pixel;
    if (hop < 0 || !find_pixel((float3)(shown, 0), camera, resolution, &pixel)) continue;
    add_bytes(totals + game * REGION_COUNT + region_of(pixel, REGIONS, resolution),
              255 * ramp(shade, inner, middling, outer));
  }
}

float3 toned(float3 light) {
  const float density = light.x + light.y + light.z, level = log2(1 + 4 * density);
  return density > 0 ? light / density * (0.08f * level + 0.14f * level * level) : 0;
}

// For one region: its light, how far the scene's is from that, the standard deviation for games of one point,
// and the worst error of tone.
kernel void tally(global float4* tallies, global const float* history, global const float4* screen,
                  global const uint4* totals, int2 resolution, float pixel_size, int points, int stride) {
  const int region = get_global_id(1) * REGIONS.x + get_global_id(0);
  const int4 bounds = region_bounds(region, REGIONS, resolution);
  float3 found = 0, expected = 0, squares = 0;
  float worst = 0;
  for (int y = bounds.y; y < bounds.w; ++y) {
    for (int i = y * resolution.x + bounds.x; i < y * resolution.x + bounds.z; ++i) {
      const float3 light = (float3)(history[i], history[stride + i], history[2 * stride + i]);
      found += light * pixel_size * pixel_size;
      const float error = distance(screen[i].xyz, toned(light)) / fmax(length(toned(light)), 1);
      worst = isnan(error) ? INFINITY : fmax(worst, error);
    }
  }
  for (int game = 0; game < GAMES; ++game) {
    const float3 light = convert_float3(totals[game * REGION_COUNT + region].xyz) / (255.0f * points);
    expected += light / GAMES;
    squares += light * light / GAMES;
  }
  const float3 deviation = sqrt(fmax(squares - expected * expected, 0) * points), ones = 1;
  tallies[region] = (float4)(dot(expected, ones), dot(fabs(found - expected), ones), dot(deviation, ones), worst);
}

kernel void compare(global float* mismatch, global float* tone_error, global const float4* tallies,
                    global const float* remembered, int count, int points) {
  const float per_point = 1 / (*remembered * count) + 1.0f / points;
  float4 sum = 0;
  for (int region = 0; region < REGION_COUNT; ++region) {
    sum += (float4)(tallies[region].xyz, pown(tallies[region].z, 2));
    *tone_error = fmax(*tone_error, tallies[region].w);
  }
  // A normal error is 0.8 deviations on average. Add four deviations of the sum, and a few stray points.
  const float chance = (0.8f * sum.z + 4 * sqrt(sum.w)) * sqrt(per_point) + 8 * per_point;
  *mismatch = sum.y <= chance ? 0 : (sum.y - chance) / sum.x;
}
