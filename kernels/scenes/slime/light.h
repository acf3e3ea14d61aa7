// The picture of the mould. A vein's colour tells how busy it is.
#pragma once

#include "dish.h"
#include "enlarge.h"

kernel void illuminate(global float4* colors, global const float* traffic, global const float* trail, int side,
                       float4 thin, float4 middling, float4 thick) {
  const Dish dish = dish_of(side);
  const int x = get_global_id(0), y = get_global_id(1), here = cell(dish, x, y);
  const float busy = 0.7f * traffic[here] + 0.3f * trail[here];
  const float t = 2.6f * trail[here] / (trail[here] + 3.5f), low = max(0.0f, 1 - t);
  const float high = min(1.0f, max(0.0f, t - 1) * 2.5f);
  const float4 hue = low * thin + (1 - low - high) * middling + high * thick;
  const float shine = 0.16f * busy * busy / (busy + 0.6f);
  colors[y * (side + 1) + x] =
      tone_mapped((float4)(0.0002f, 0.0004f, 0.0015f, 0) + shine * (hue * hue + 0.04f * shine));
}
