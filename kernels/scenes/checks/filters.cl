// Plain versions of `desaturate`, `threshold`, `sobel` and `denoise`.
// Each is switched on by a parameter that only its own scene has, and that is 0 here.

//@ param file picture
//@ param float amount = 0
//@ param float level = 0
//@ param float dither = 0
//@ param bool invert = false
//@ param float gain = 0
//@ param choice stencil choices=sobel,scharr
//@ param float tolerance = 0
//@ param float sigma = 0
//@ param bool despeckle = false
//@ buffer float4 photo[] from=premultiplied(picture)
//@ buffer float strength[photo.width, photo.height]
//@ buffer int strongest[1] clear=frame
//@ buffer float4 noisy[photo.width, photo.height]
//@ buffer float4 despeckled[photo.width, photo.height]
//@ buffer float4 result[photo.width, photo.height]

//@ run desaturate(w=photo.width) if=amount
//@ run threshold(w=photo.width) if=level
//@ run measure_edges(w=photo.width, h=photo.height) if=gain over=photo.width,photo.height
//@ run scale_edges(w=photo.width) if=gain
//@ run add_noise(w=photo.width, deviation=0.07) if=tolerance,!picture
//@ run add_noise(w=photo.width, deviation=0) if=tolerance,picture
//@ run median(w=photo.width, h=photo.height) if=tolerance
//@ run bilateral(w=photo.width, h=photo.height) if=tolerance

#include "random.h"

#define X ((int)get_global_id(0))
#define Y ((int)get_global_id(1))
#define HERE (Y * w + X)
#define NEAR(dx, dy) (clamp(Y + (dy), 0, h - 1) * w + clamp(X + (dx), 0, w - 1))

float grey_of(float4 color) {
  return dot(color.xyz, (float3)(0.2126f, 0.7152f, 0.0722f));
}

kernel void desaturate(global float4* result, global const float4* photo, float amount, int w) {
  const float4 color = photo[HERE];
  result[HERE] = (float4)(color.xyz + amount * (grey_of(color) - color.xyz), color.w);
}

constant int bayer[8][8] = {{0, 32, 8, 40, 2, 34, 10, 42},  {48, 16, 56, 24, 50, 18, 58, 26},
                            {12, 44, 4, 36, 14, 46, 6, 38}, {60, 28, 52, 20, 62, 30, 54, 22},
                            {3, 35, 11, 43, 1, 33, 9, 41},  {51, 19, 59, 27, 49, 17, 57, 25},
                            {15, 47, 7, 39, 13, 45, 5, 37}, {63, 31, 55, 23, 61, 29, 53, 21}};

kernel void threshold(global float4* result, global const float4* photo, float level, float dither, int invert, int w) {
  const float white = grey_of(photo[HERE] / photo[HERE].w) > level + dither * (bayer[Y % 8][X % 8] - 31.5f) / 64;
  result[HERE] = photo[HERE].w * (float4)((float3)(invert ? 1 - white : white), 1);
}

constant int stencils[2][3][3] = {{{-1, 0, 1}, {-2, 0, 2}, {-1, 0, 1}}, {{-3, 0, 3}, {-10, 0, 10}, {-3, 0, 3}}};

kernel void measure_edges(global float* strength, global int* strongest, global const float4* photo, int stencil, int w,
                          int h) {
  float2 gradient = 0;
  for (int j = 0; j < 3; ++j) {
    for (int i = 0; i < 3; ++i) {
      // Less the middle pixel, or rounding would leave an edge in a flat picture.
      const float rise = grey_of(photo[NEAR(i - 1, j - 1)] - photo[HERE]);
      gradient += rise * (float2)(stencils[stencil][j][i], stencils[stencil][i][j]);
    }
  }
  strength[HERE] = length(gradient);
  atomic_max(strongest, as_int(strength[HERE]));  // floats that are not negative sort as their bits do
}

kernel void scale_edges(global float4* result, global const float* strength, global const int* strongest,
                        global const float4* photo, float gain, int w) {
  const float share = strength[HERE] / fmax(as_float(*strongest), FLT_MIN);
  result[HERE] = photo[HERE].w * (float4)((float3)fmin(gain * share, 1), 1);
}

kernel void add_noise(global float4* noisy, global const float4* photo, float deviation, uint seed, int w) {
  noisy[HERE] = clamp(photo[HERE] + (float4)(deviation * random_normal(seed, HERE, 0).xyz, 0), 0.0f, 1.0f);
}

// Sorts the nine, channel by channel, and takes the fifth.
kernel void median(global float4* despeckled, global const float4* noisy, int despeckle, int w, int h) {
  float4 nine[9];
  for (int i = 0; i < 9; ++i) nine[i] = noisy[NEAR(i % 3 - 1, i / 3 - 1)];
  for (int i = 0; i < 9; ++i) {
    for (int j = i + 1; j < 9; ++j) {
      const float4 lower = fmin(nine[i], nine[j]);
      nine[j] = fmax(nine[i], nine[j]);
      nine[i] = lower;
    }
  }
  despeckled[HERE] = despeckle ? nine[4] : noisy[HERE];
}

float bell(float apart, float deviation) {
  return apart == 0 ? 1 : exp(-pown(apart / deviation, 2) / 2);
}

kernel void bilateral(global float4* result, global const float4* despeckled, float sigma, float tolerance, int w,
                      int h) {
  const int radius = round(2 * sigma);
  float4 sum = 0;
  float total = 0;
  for (int dy = -radius; dy <= radius; ++dy) {
    for (int dx = -radius; dx <= radius; ++dx) {
      const float4 other = despeckled[NEAR(dx, dy)];
      const float weight = bell(length((float2)(dx, dy)), sigma) * bell(distance(other, despeckled[HERE]), tolerance);
      sum += weight * other;
      total += weight;
    }
  }
  result[HERE] = sum / total;
}
