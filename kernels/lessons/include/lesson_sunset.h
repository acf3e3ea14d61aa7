// Mountains at dusk.
#pragma once

#include "lesson_art.h"

// `across` runs from 0 at the left to 1 at the right, and `down` from 0 at the top to 1 at the bottom.
float4 sunset(float across, float down) {
  const float2 from_sun = (float2)(1.78f * (across - 0.62f), down - 0.47f);
  const float away = sqrt(from_sun.x * from_sun.x + from_sun.y * from_sun.y);
  float3 color = art_glow(0.1f + 0.95f * down + 0.3f / (1 + 20 * away * away));
  color = art_blend(color, art_rgb(0xFFFBEA), (0.085f - away) * 250);
  for (int ridge = 0; ridge < 5; ++ridge) {
    const float along = across * (1.9f - 0.22f * ridge) + 0.37f * ridge;
    const float crest = 0.56f + 0.085f * ridge + 0.04f * art_wave(along) + 0.022f * art_wave(2.7f * along) +
                        0.008f * art_wave(7.3f * along) + 0.003f * art_wave(19 * along);
    const float mist = 0.6f * (down - crest) * (1 - 0.22f * ridge);
    color = art_blend(color, art_glow(0.46f - 0.105f * ridge + mist), (down - crest) * 300);
  }
  return (float4)(color, 1);
}
