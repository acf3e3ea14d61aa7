// A fluted tube tied in a trefoil knot. u runs along it and v round it, both from 0 to 1.
#pragma once

#include "lesson_art.h"

static inline float knot_flute(float u, float v, float time) {
  return art_wave(5 * v + 18 * u - 0.5f * time);
}

float3 knot_point(float u, float v, float time) {
  const float tube = 0.15f + 0.025f * knot_flute(u, v, time), loop = 2 * M_PI_F * (3 * u + 0.05f * time);
  const float out = 0.8f + 0.36f * cos(loop) + tube * cos(2 * M_PI_F * v);
  const float up = 0.36f * sin(loop) + tube * sin(2 * M_PI_F * v);
  return (float3)(out * cos(4 * M_PI_F * u), up, out * sin(4 * M_PI_F * u));
}

// The crests of the flutes are brighter than 1.
float3 knot_color(float u, float v, float time) {
  const float3 hue = art_hue(u + 0.03f * time);
  const float crest = art_ease(0.5f + 0.5f * knot_flute(u, v, time));
  return hue * hue * (0.15f + 1.4f * crest * crest);
}
