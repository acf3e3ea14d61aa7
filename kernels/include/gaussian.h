// A Gaussian blur in two passes. The bell is the product of one along x and one along y,
// so a pixel costs 2n reads instead of n squared.
#pragma once

#include "filter.h"

// Four deviations hold all but 0.006% of the bell.
int gaussian_radius(float sigma) {
  return (int)(4 * sigma + 0.5f);
}

float gaussian_bell(int offset, float sigma) {
  return offset == 0 ? 1 : exp(-0.5f * offset * offset / (sigma * sigma));
}

// The weight of each distance from 0 up. With both sides counted, they sum to 1.
kernel void weigh(global float* weights, float sigma) {
  const int radius = gaussian_radius(sigma), offset = get_global_id(0);
  float total = 1;
  for (int i = radius; i > 0; --i) total += 2 * gaussian_bell(i, sigma);
  weights[offset] = offset <= radius ? gaussian_bell(offset, sigma) / total : 0;
}

// This work-item's pixel, blurred in one direction.
float4 blurred(global const float4* from, int2 along, global const float* weights, float sigma, int columns, int rows) {
  float4 sum = weights[0] * from[own_pixel(columns)];
  const int radius = gaussian_radius(sigma);
  for (int i = 1; i <= radius; ++i) {
    sum += weights[i] * (from[nearby_pixel(-i * along.x, -i * along.y, columns, rows)] +
                         from[nearby_pixel(i * along.x, i * along.y, columns, rows)]);
  }
  return sum;
}

kernel void blur_across(global float4* to, global const float4* from, global const float* weights, float sigma,
                        int columns, int rows) {
  to[own_pixel(columns)] = blurred(from, (int2)(1, 0), weights, sigma, columns, rows);
}

kernel void blur_down(global float4* to, global const float4* from, global const float* weights, float sigma,
                      int columns, int rows) {
  to[own_pixel(columns)] = blurred(from, (int2)(0, 1), weights, sigma, columns, rows);
}
