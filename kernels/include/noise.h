// Smooth random fields, for clouds, terrain and wind. Their features are about one unit across.
#pragma once

#include "hash.h"

uint hash_cell(int3 cell) {
  const uint3 c = as_uint3(cell);
  return hash(c.x * 0x9E3779B1u ^ c.y * 0x85EBCA77u ^ c.z * 0xC2B2AE3Du);
}

// A random vector for each cell of the lattice, with each lane between -1 and 1.
float3 cell_vector(int3 cell) {
  const uint bits = hash_cell(cell);
  return convert_float3((uint3)(bits, bits >> 10, bits >> 20) & 1023u) * (2.0f / 1023) - 1.0f;
}

// Gradient noise in w, and its slope in xyz. Each corner of the cell holds a random slope, and the ramps that
// these make are blended with a curve whose first two derivatives vanish at the corners.
float4 noise_and_slope(float3 p) {
  const float3 floored = floor(p), t = p - floored;
  const int3 cell = convert_int3(floored);
  const float3 fade = t * t * t * (t * (6 * t - 15) + 10), fade_slope = 30 * t * t * (t - 1) * (t - 1);
  float4 sum = 0;
#pragma unroll
  for (int i = 0; i < 8; ++i) {
    const int3 corner = (int3)(i & 1, i >> 1 & 1, i >> 2);
    const float3 side = convert_float3(2 * corner - 1), slope = cell_vector(cell + corner);
    const float3 ramps = slope * (t - convert_float3(corner)), weights = 0.5f + side * (fade - 0.5f);
    const float ramp = ramps.x + ramps.y + ramps.z, weight = weights.x * weights.y * weights.z;
    sum += (float4)(weight * slope + ramp * side * fade_slope * weights.yzx * weights.zxy, weight * ramp);
  }
  return sum;
}

// Between -1 and 1, and 0 on average. For a plane, pass time as z.
float gradient_noise(float3 p) {
  return clamp(noise_and_slope(p).w, -1.0f, 1.0f);
}

// Octaves of it, each of twice the frequency and half the height of the last.
float fractal_noise(float3 p, int octaves) {
  float sum = 0, height = 1, heights = 0;
  for (int i = 0; i < octaves; ++i, height /= 2, p = 2 * p + 17.3f) {
    sum += height * gradient_noise(p);
    heights += height;
  }
  return sum / max(heights, 1.0f);
}

// A flow that neither piles up nor drains: the cross product of two slopes has no divergence.
float3 curl_noise(float3 p) {
  return cross(noise_and_slope(p).xyz, noise_and_slope(p + (float3)(31.4f, -47.2f, 12.7f)).xyz);
}

// The distance to the nearest of some scattered points, one in each cell: scales, cracks and foam.
float cell_noise(float3 p) {
  const float3 floored = floor(p);
  float nearest = 3;
  for (int i = 0; i < 27; ++i) {
    const int3 offset = (int3)(i % 3, i / 3 % 3, i / 9) - 1;
    const float3 point = convert_float3(offset) + 0.5f + 0.5f * cell_vector(convert_int3(floored) + offset);
    nearest = min(nearest, distance(point, p - floored));
  }
  return nearest;
}
