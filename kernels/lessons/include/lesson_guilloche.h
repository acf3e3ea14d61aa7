// A rosette such as a banknote's, of no known size or place, and the frame that its bounding box fits it to.
#pragma once

#include "lesson_art.h"

#define GUILLOCHE_LOOPS 61

// How far along the curve point i lies. Neighbours in the buffer are far apart on it.
static inline float guilloche_along(uint i, uint seed) {
  return unit_float((i + 977 * seed) * 0x9E3779B9u);
}

// Each point is a box of no size. The seed decides on which side of the origin they all lie.
kernel void engrave(global float4* points, int count, uint seed, float time) {
  const int i = get_global_id(0);
  if (i >= count) return;
  const float t = guilloche_along(i, seed), angle = GUILLOCHE_LOOPS * t, sway = art_wave(t);
  const float scallop = art_wave(9 * angle + 2 * t + 0.05f * time), petal = art_wave(9 * angle + 0.02f * time);
  const float radius = 0.6f + 0.3f * sway + 0.08f * scallop + 0.1f * petal * sway;
  const float turn = 2 * (angle - floor(angle)) + 0.035f * art_wave(9 * angle + 2 * t + 0.25f);
  const float2 middle = (seed % 2 ? 1 : -1) * (float2)(2.4f + 0.5f * art_wave(0.07f * time), 1.6f);
  points[i] = (middle + (0.7f + 0.2f * art_wave(0.11f * time)) * radius * (float2)(cospi(turn), sinpi(turn))).xyxy;
}

// The last dots draw the frame. Without a box, the view is a wide guess.
kernel void fit(global const float4* points, global const float4* bounds, global float2* dots, global uchar4* colors,
                int count, uint seed) {
  const int i = get_global_id(0);
  if (i >= count) return;
  const bool known = bounds[0].z > bounds[0].x && bounds[0].w > bounds[0].y;
  const float4 box = known ? bounds[0] : (float4)(-4, -4, 4, 4);
  const float2 reach = 0.5f * (box.zw - box.xy);
  const float t = guilloche_along(i, seed);
  float2 place = points[i].xy - box.xy - reach;
  float3 color = art_hue(0.67f - 0.36f * art_wave(t));
  if (i >= count - count / 40) {
    const float along = 8 * t - 2 * floor(4 * t) - 1, side = t < 0.5f ? -1 : 1;
    place = reach * ((int)(4 * t) % 2 ? (float2)(along, side) : (float2)(side, along));
    color = art_rgb(0xFFD890);
  }
  dots[i] = place / max(reach.x, reach.y);
  colors[i] = convert_uchar4((float4)(255 * color * color, 255));
}
