// Removes noise and keeps edges, with a median and a bilateral filter.
// The still life has no noise of its own, so some is added to it first. Your own pictures get none.

//@ param file picture opens=.png,.jpg,.jpeg "A PNG or JPEG. With none, our still life"
//@ param bool despeckle = true "First take the median of each 3x3 square, which removes lone bad pixels"
//@ param float sigma = 2 range=0..8 label="Reach" "How far the bilateral filter reaches, in pixels. 0 turns it off"
//@ param float tolerance = 0.1 range=0.005..1 log "Colours further apart than this are an edge, and do not mix"
//@ param float split = 0 range=0..1 label="Before | after" "How much of the width shows the picture before. Or hold the button in the picture"
//@ buffer float4 photo[] from=premultiplied(picture)
//@ buffer float4 noisy[photo.width, photo.height]
//@ buffer float4 despeckled[photo.width, photo.height]
//@ buffer float4 result[photo.width, photo.height]
//@ buffer float2 divider[1]
//@ run add_noise(amount=0.07, columns=photo.width) if=!picture cached
//@ run add_noise(amount=0, columns=photo.width) if=picture cached
//@ run median(columns=photo.width, rows=photo.height) cached
//@ run bilateral(columns=photo.width, rows=photo.height) cached cost=2400 rate="pixels",len(photo)
//@ run move_divider cached
//@ run before_after(before=noisy, columns=photo.width, rows=photo.height)
//@ show screen size=photo.width,photo.height alpha

//@ check with resolution=67x41 seed=2
//@ check with despeckle=false tolerance=0.3 resolution=67x41
//@ check with sigma=1 resolution=19x11 sanitize
//@ check result against="checks/filters.cl"

#include "before_after.h"
#include "filter.h"
#include "random.h"

kernel void add_noise(global float4* noisy, global const float4* photo, float amount, uint seed, int columns) {
  const size_t i = own_pixel(columns);
  float4 color = photo[i];
  if (amount > 0) color.xyz = clamp(color.xyz + amount * random_normal(seed, i, 0).xyz, 0.0f, 1.0f);
  noisy[i] = color;
}

float4 middle_of(float4 a, float4 b, float4 c) {
  return max(min(a, b), min(max(a, b), c));
}

// With each row sorted, the median of nine is the middle of three: the largest of the lows, the middle of
// the middles and the smallest of the highs. There is no branch, so all channels go at once.
kernel void median(global float4* despeckled, global const float4* noisy, int despeckle, int columns, int rows) {
  float4 low = -MAXFLOAT, high = MAXFLOAT, middles[3];
#pragma unroll
  for (int dy = -1; dy <= 1; ++dy) {
    const float4 a = noisy[nearby_pixel(-1, dy, columns, rows)];
    const float4 b = noisy[nearby_pixel(0, dy, columns, rows)];
    const float4 c = noisy[nearby_pixel(1, dy, columns, rows)];
    low = max(low, min(min(a, b), c));
    middles[dy + 1] = middle_of(a, b, c);
    high = min(high, max(max(a, b), c));
  }
  const size_t i = own_pixel(columns);
  despeckled[i] = despeckle ? middle_of(low, middle_of(middles[0], middles[1], middles[2]), high) : noisy[i];
}

// A Gaussian blur in which a neighbour also counts for less the more its colour differs.
kernel void bilateral(global float4* result, global const float4* despeckled, float sigma, float tolerance, int columns,
                      int rows) {
  const float4 own = despeckled[own_pixel(columns)];
  const int radius = (int)(2 * sigma + 0.5f);
  const float per_pixel = radius > 0 ? -0.5f / (sigma * sigma) : 0, per_shade = -0.5f / (tolerance * tolerance);
  float4 sum = 0;
  float total = 0;
  for (int dy = -radius; dy <= radius; ++dy) {
    for (int dx = -radius; dx <= radius; ++dx) {
      const float4 other = despeckled[nearby_pixel(dx, dy, columns, rows)];
      const float4 apart = other - own;
      const float weight = exp(per_pixel * (dx * dx + dy * dy) + per_shade * dot(apart, apart));
      sum += weight * other;
      total += weight;
    }
  }
  result[own_pixel(columns)] = sum / total;
}
