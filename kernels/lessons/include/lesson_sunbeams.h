// Clouds in front of the sun, sampled along rays that fan out from it, and lit by what gets through.
#pragma once

#include "lesson_art.h"
#include "lesson_sampling.h"

#define SUNBEAMS_STEPS 256
#define SUNBEAMS_REACH 2.9f

// From 0 in clear air to 1 in the thick of a cloud. There is a gap round the sun.
static inline float sunbeams_cloud(float2 p, float2 sun, int layers, uint seed) {
  const float gap = 0.3f * art_ease(1 - 3.2f * length(p - sun)) + 0.35f * art_ease(-0.9f * p.y + 0.1f);
  return art_ease(6 * (art_clouds((float2)(2.6f, 4.6f) * p + 20, layers, seed) - 0.5f - gap));
}

kernel void gather_clouds(global int* density, int rays, float2 sun, uint seed) {
  const int i = get_global_id(0), ray = get_global_id(1);
  const float turn = 2 * (ray + 0.5f) / rays - 1, far = (i + 0.5f) * SUNBEAMS_REACH / SUNBEAMS_STEPS;
  const float cloud = sunbeams_cloud(sun + far * (float2)(sinpi(turn), -cospi(turn)), sun, 4, seed);
  density[ray * SUNBEAMS_STEPS + i] = 1 + 4 * art_luck(i, ray, seed) + 1000 * cloud;
}

kernel void draw(global float4* screen, global const int* shade, int2 resolution, int rays, float2 sun, uint seed) {
  const int x = get_global_id(0), y = get_global_id(1);
  if (x >= resolution.x) return;
  const float2 p = art_place(x, y, resolution), out = p - sun;
  const float far = length(out), cloud = sunbeams_cloud(p, sun, 6, seed);
  const float2 cell = (float2)(far / SUNBEAMS_REACH * SUNBEAMS_STEPS, (atan2pi(out.x, -out.y) + 1) / 2 * rays);
  const SamplingCorners corners = sampling_corners(cell, SUNBEAMS_STEPS, rays);
  const float depth = max(SAMPLING_MIX(shade, corners), 0.0f) / 6500;

  // Blue light is lost soonest, so what has come far is red.
  const float3 sunlight = exp(-depth * (float3)(0.8f, 1.05f, 1.4f)) * (float3)(0.8f, 0.42f, 0.15f) / (0.3f + far * far);
  const float3 sky = art_blend((float3)(0.08f, 0.03f, 0.05f), (float3)(0.01f, 0.04f, 0.12f), 0.5f + 0.6f * p.y);
  const float3 air = sky + 0.45f * sunlight + 12 * art_ease(1 - 11 * far) * (float3)(1, 0.85f, 0.6f);
  const float3 vapor = (float3)(0.03f, 0.025f, 0.06f) + sunlight * exp(-1.2f * depth) * 1.3f;
  const float hills = -0.86f + 0.2f * art_clouds((float2)(1.7f * p.x + 9, 0.5f), 4, seed);
  const float land = art_ease(0.5f + (hills - p.y) * resolution.y / 3);
  screen[y * resolution.x + x] = (float4)(mix(mix(air, vapor, cloud), 0.06f * sky + 0.04f * sunlight, land), 1);
}
