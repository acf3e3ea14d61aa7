// A sea shell: a ribbed tube that grows as it winds. u runs from its tip at 0 to its mouth at 1, and v once round it.
#pragma once

#include "lesson_art.h"

#define SHELL_TURNS 6
#define SHELL_RIBS 96

// Any u and v will do, a little outside their range too.
float3 shell_point(float u, float v, float time) {
  const float size = exp(2.9f * (u - 1)), wound = SHELL_TURNS * (u - 1) + 0.03f * time - 0.08f;
  const float rib = 0.5f + 0.5f * art_wave(SHELL_RIBS * u), tube = 0.47f + 0.028f * rib * rib * (1 + cospi(2 * v));
  const float out = size * (0.56f + tube * cospi(2 * v)), along = size * (2.4f - 1.3f * tube * sinpi(2 * v)) - 1.65f;
  const float up = out * cospi(2 * wound);
  return (float3)(0.97f * along + 0.24f * up, 0.97f * up - 0.24f * along, out * sinpi(2 * wound));
}

kernel void paint(global float4* colors, int around, int rings) {
  const int i = get_global_id(0), j = get_global_id(1);
  if (i >= around) return;
  const float u = (float)j / (rings - 1), v = (float)i / around;
  const float3 dye = art_glow(0.2f + 0.36f * u + 0.09f * art_wave(6 * v));
  colors[j * around + i] = (float4)(art_blend(dye, art_rgb(0xFFF6E6), 0.2f + 0.8f * art_wave(SHELL_RIBS * u)), 1);
}

kernel void sea(global float4* screen, int2 resolution) {
  const int x = get_global_id(0), y = get_global_id(1);
  if (x >= resolution.x) return;
  const float2 p = art_place(x, y, resolution);
  const float glow = 1 / (1 + 0.5f * p.x * p.x + 0.7f * (p.y - 0.4f) * (p.y - 0.4f));
  screen[y * resolution.x + x] = (float4)(art_blend(art_rgb(0x040A1C), art_rgb(0x124A66), glow), 1);
}

// How many of each cell's two triangles are right. Either diagonal will do, and a triangle may start at any corner.
kernel void inspect(global int* good_triangles, global const uint* indices, int around) {
  const int i = get_global_id(0), j = get_global_id(1), cell = j * around + i;
  if (i >= around) return;
  const uint a = cell, b = j * around + (i + 1) % around, corners[4] = {a, b, b + around, a + around};
  int left_out[2] = {-1, -1};  // the corner that each lacks, if it goes the right way round the other three
  for (int t = 0; t < 2; ++t) {
    const uint3 got = vload3(2 * cell + t, indices);
    for (int k = 0; k < 4; ++k) {
      const uint3 want = (uint3)(corners[(k + 1) & 3], corners[(k + 2) & 3], corners[(k + 3) & 3]);
      if (all(got == want) || all(got.yzx == want) || all(got.zxy == want)) left_out[t] = k;
    }
  }
  const int good = (left_out[0] >= 0) + (left_out[1] >= 0);
  good_triangles[cell] = good == 2 && (left_out[0] ^ left_out[1]) != 2 ? 1 : good;
}
