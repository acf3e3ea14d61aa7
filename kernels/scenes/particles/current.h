// The current: a few travelling waves. Each moves along its own crests, so the flow neither piles particles
// up nor thins them out; only their inertia does.
#pragma once

#include "lanes.h"

// Seconds. Every wave fits it a whole number of times, so the clock can wrap before a float loses the frames.
#define CURRENT_PERIOD 1000.0f

// A cubic that passes for sin(2 pi turns), at a fraction of the cost on a CPU.
floatn wave(floatn turns) {
  const floatn part = turns - rint(turns);
  return 20.785f * part * (0.25f - part * part);
}

// `k` is the wave's crests to a unit of length, and `turns` its phase at the origin.
void add_wave(floatn x, floatn y, float2 k, floatn turns, float strength, floatn* wind_x, floatn* wind_y) {
  const floatn swell = strength * wave(k.x * x + k.y * y + turns);
  *wind_x += k.y * swell;
  *wind_y -= k.x * swell;
}

void current(floatn x, floatn y, floatn time, uint seed, floatn* wind_x, floatn* wind_y) {
  const float4 phase =
      convert_float4(seed * (uint4)(0x9E3779B9u, 0x7F4A7C15u, 0x2545F491u, 0xC2B2AE35u) >> 8) * 0x1p-24f;
  // A slow whirl, and a drift inwards that grows towards the edge of the picture.
  const floatn inward = 0.05f * x * x + 0.2f * y * y;
  const floatn held = inward / (1 + inward);
  *wind_x = -0.30f * y - held * x;
  *wind_y = 0.09f * x - held * y;
  add_wave(x, y, (float2)(0.42f, 0.31f), 0.031f * time + phase.x, 0.50f, wind_x, wind_y);
  add_wave(x, y, (float2)(-0.36f, 0.55f), -0.043f * time + phase.y, 0.36f, wind_x, wind_y);
  add_wave(x, y, (float2)(0.95f, -0.22f), 0.057f * time + phase.z, 0.15f, wind_x, wind_y);
  add_wave(x, y, (float2)(0.45f, 1.35f), -0.071f * time + phase.w, 0.07f, wind_x, wind_y);
}
