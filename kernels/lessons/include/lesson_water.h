// The colour of rippled water.
#pragma once

#include "lesson_art.h"

// `level` runs from -2 in the deepest trough to 2 on the highest crest.
float4 water_color(float level) {
  const float3 body = art_blend(art_rgb(0x04122E), art_rgb(0x1480A8), 0.42f + 0.24f * level);
  return (float4)(art_blend(body, art_rgb(0xD8FBF4), 0.62f * level - 0.35f), 1);
}
