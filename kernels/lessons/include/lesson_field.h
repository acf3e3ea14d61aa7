// Contour lines of an electric potential, on a device that has no doubles.
#pragma once

#include "lesson_art.h"

// So that the lesson is the same on every device.
#undef double
#define double double_is_missing_on_many_devices

float4 potential_color(float potential) {
  const float strength = fabs(potential) / (1.6f + fabs(potential));
  const float3 tint = potential > 0 ? art_rgb(0xFF7A3C) : art_rgb(0x2E9BFF);
  const float3 fill = art_blend(art_blend(art_rgb(0x0B1030), tint, 1.25f * strength), (float3)1, 3 * strength - 2);
  const float line = art_ease(2 * art_wave(18 * strength) - 1);
  return (float4)(fill + 0.3f * line * (1 - fill), 1);
}
