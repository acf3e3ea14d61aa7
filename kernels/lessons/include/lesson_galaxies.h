// Two discs of stars, each round a heavy core, on their way to a close pass.
#pragma once

#include "lesson_art.h"

#define GALAXY_CORE 0.4f
#define GALAXY_DISC 0.1f

// A position's w is the mass. Even bodies make one galaxy and odd ones the other; the first of each is its
// core.
kernel void place_stars(global float4* pos, global float4* vel, global uchar4* colors, int count, uint seed) {
  const int i = get_global_id(0);
  if (i >= count) return;
  const float side = i % 2 ? 1 : -1, luck = art_luck(i, 0, seed), tilt = i % 2 ? 0.5f : 0;
  const float radius = i < 2 ? 0 : 0.06f + 0.5f * luck * (0.4f + 0.6f * luck);
  const float angle = 2 * M_PI_F * art_luck(i, 1, seed), c = cos(angle), s = sin(angle);
  const float3 east = (float3)(sqrt(1 - tilt * tilt), tilt, 0), north = (float3)(0, 0, 1);
  const float softened = radius * radius + 0.004f;
  const float speed = radius * sqrt((GALAXY_CORE + GALAXY_DISC * luck) / (softened * sqrt(softened)));

  pos[i] = (float4)(side * (float3)(1, 0, 0) + radius * (c * east + s * north),
                    i < 2 ? GALAXY_CORE : 2 * GALAXY_DISC / count);
  vel[i] = (float4)(side * (float3)(-0.1f, 0, 0.26f) + speed * (c * north - s * east), 0);
  const float3 color = art_blend(art_rgb(0xFFE6B8), art_rgb(i % 2 ? 0xFF6A3C : 0x4C8CFF), 1.8f * luck);
  colors[i] = convert_uchar4((float4)(255 * color, 255));
}
