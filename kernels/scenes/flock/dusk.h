// The evening behind the flock, all of it infinitely far off. Clouds are slow to work out, so they are painted once
// on a panorama, and a turn of the camera only looks them up.
#pragma once

#include "camera_ray.h"
#include "noise.h"

// In radians, from -z towards x.
#define SUN_BEARING 0.27f
#define SUN_HEIGHT 0.03f

// A column is a bearing, and a row is the root of the height above the horizon. In w, row 0 has the height of the
// trees, and row 1 that of the hills behind them.
kernel void paint_sky(global float4* sky, int columns, int rows, float3 zenith, float3 afterglow, float clouds) {
  const int x = get_global_id(0), y = get_global_id(1);
  const float bearing = 2 * M_PI_F * ((float)x / columns - 0.5f), up = pown((float)y / (rows - 1), 2);
  const float2 way = (float2)(sin(bearing), cos(bearing));
  const float from_sun = 2 - 2 * cos(bearing - SUN_BEARING) + 5 * pown(up - SUN_HEIGHT, 2);

  const float3 rose = 0.42f * afterglow + 0.9f * zenith, gold = afterglow + 0.45f * sqrt(afterglow);
  const float sunward = 1 / (1 + 2.5f * from_sun);
  float3 light = mix(zenith, rose, exp(-7 * up) * (0.6f + 0.4f * sunward) + 0.25f * sunward * exp(-3 * up));
  light += afterglow * 0.8f * sunward * exp(-16 * up) + gold * 0.7f / (1 + 130 * from_sun);

  // A flat layer of cloud, whose thin edges are lit from below.
  const float2 overhead = way * sqrt(1 - up * up) / (up + 0.09f);
  const float3 place = (float3)(overhead * (float2)(0.55f, 1.1f), 3.7f);
  const float thickness = fractal_noise(place + 0.35f * gradient_noise(1.7f * place), 5) + 0.5f * clouds - 0.27f;
  const float3 lit = 1.25f * light + afterglow * 0.4f * sunward * exp(-4 * up), dark = 0.55f * light + 0.1f * rose;
  const float cover = smoothstep(0.0f, 0.16f, thickness) * smoothstep(0.01f, 0.09f, up);
  light = mix(light, mix(lit, dark, smoothstep(0.06f, 0.3f, thickness)), 0.85f * cover);

  float skyline = 0;
  if (y == 0)
    skyline = 0.005f + 0.014f * fabs(gradient_noise((float3)(9 * way, 0.5f))) +
              0.006f * fractal_noise((float3)(70 * way, 0.5f), 3);
  if (y == 1) skyline = 0.017f + 0.03f * fractal_noise((float3)(4 * way, 8.3f), 4);
  sky[y * columns + x] = (float4)(light, skyline);
}

float4 along_row(global const float4* row, float x, int columns) {
  const int left = min((int)x, columns - 1);
  return row[left] + (x - left) * (row[left + 1 < columns ? left + 1 : 0] - row[left]);
}

// How much of a pixel lies below an edge that is `above` it.
float covered(float above, float blur) {
  return clamp(0.5f + above / blur, 0.0f, 1.0f);
}

kernel void paint_view(global float4* screen, global const float4* sky, int columns, int rows, float3 afterglow,
                       float16 camera_inverse, int2 resolution) {
  const int2 pixel = (int2)(get_global_id(0), get_global_id(1));
  const float3 ray = camera_ray(camera_inverse, convert_float2(pixel) + 0.5f, resolution).direction;
  float up = fabs(ray.y), blur = pixel_angle(camera_inverse, resolution), share = 1;
  if (ray.y < 0) {
    // The lake mirrors the sky, better at a glancing angle, and its ripples tilt the rays.
    const float2 water = ray.xz / (up + 0.004f);
    const float ripple = gradient_noise((float3)(water * (float2)(3, 9), 0.5f)) * smoothstep(0.0f, 0.08f, up);
    blur += 0.12f * up;
    share = 0.12f + 0.6f / (1 + 14 * up);
    up = fmin(fabs(up + 0.04f * ripple), 1);
  }

  const float bearing = atan2(ray.x, -ray.z), x = fmax(bearing / (2 * M_PI_F) + 0.5f, 0) * columns,
              y = sqrt(up) * (rows - 1);
  const int row = min((int)y, rows - 2);
  const float4 low = along_row(sky + row * columns, x, columns),
               high = along_row(sky + (row + 1) * columns, x, columns);
  float3 light = (low + (y - row) * (high - low)).xyz;
  if (up < 0.1f) {
    const float4 trees = along_row(sky, x, columns), hills = along_row(sky + columns, x, columns);
    const float2 from_sun = (float2)(bearing - SUN_BEARING, up - SUN_HEIGHT);
    light += 3 * (afterglow + 0.25f) * covered(0.012f - length(from_sun), 2 * blur);
    light = mix(light, 0.13f * hills.xyz + (float3)(0.015f, 0.015f, 0.035f), covered(hills.w - up, blur));
    light = mix(light, 0.018f * trees.xyz + 0.004f, covered(trees.w - up, blur));
  }
  screen[pixel.y * resolution.x + pixel.x] = (float4)(share * light, 1);
}
