// From counts to colours. The slope of the smooth count gives both the distance to the set, which is
// 1 / (slope * ln 2), and the tilt of a landscape to light.
#pragma once

#include "escape_colors.h"
#include "field.h"

// Where a count falls in the palette, in turns. A shallow view spans tens of steps and a deep one may span tens
// or millions, so we add waves of eight lengths: whatever the span, one of them fits it. Waves too short for the
// pixels fade out. Nothing here depends on the view, so colours hold still in a zoom and agree across tiles.
float palette_place(uint count, float fraction, float slope, float cycles) {
  const uint8 lengths = (uint8)(1 << 7, 1 << 9, 1 << 11, 1 << 13, 1 << 15, 1 << 17, 1 << 19, 1 << 21);
  const float8 rates = 1 / convert_float8(lengths);
  float8 phase = (convert_float8(as_int8(count & (lengths - 1))) + fraction) * rates +
                 (float8)(0.0f, 0.62f, 0.24f, 0.85f, 0.47f, 0.09f, 0.71f, 0.33f) + 1;
  phase = 2 * (phase - convert_float8(convert_int8(phase))) - 1;
  float8 wave = 4 * phase * (fabs(phase) - 1);  // nearly a sine
  const float8 blur = 24 * cycles * slope * rates;
  wave /= 1 + blur * blur;
  const float4 sum = wave.lo + wave.hi;
  const float steps = count + fraction;
  return cycles * (0.19f * native_log2(steps > 0 ? 1 + steps / 4 : 1) + 0.13f * (sum.x + sum.y + sum.z + sum.w));
}

// `slope` is in steps a pixel, rightwards and downwards.
float3 lit(float3 color, float2 slope, float steepness, float2 light, float relief, int2 canvas) {
  // Gentle slopes are exaggerated and steep ones levelled off, so that every scale shows.
  const float2 tilt = slope * (1.1f / (steepness + 12.0f / canvas.y));
  const float upright = native_rsqrt(1 + tilt.x * tilt.x + tilt.y * tilt.y);
  const float facing = -(tilt.x * light.x + tilt.y * light.y) * upright;
  const float diffuse = 0.25f + 0.75f * upright + 0.75f * facing;
  float gloss = 0.62f * facing + 0.785f * upright;
  gloss *= gloss, gloss *= gloss, gloss *= gloss, gloss *= gloss;
  return color * (1 + relief * (diffuse - 1)) + 0.3f * relief * gloss;
}

// Cosine and minus sine, as parabolas: the library's own would cost more than all the rest of a pixel.
float2 light_direction(float degrees) {
  float2 phase = degrees / 360 + (float2)(0.25f, 0.5f);
  phase = 2 * (phase - convert_float2(convert_int2(phase))) - 1;
  return 4 * phase * (fabs(phase) - 1);
}

kernel void paint(global float4* screen, global uint* escape, global uint* painted, global const uint* revision,
                  global const uint* counts, global const float* fractions, int2 resolution, int2 canvas,
                  uint sample, int palette, float cycles, float shift, float outline, float relief,
                  float light_angle) {
  const int2 pixel = (int2)(get_global_id(0), get_global_id(1));
  const size_t out = (size_t)pixel.y * resolution.x + pixel.x;
  if (out == 0) *painted = *revision;

  const size_t here = field_index(pixel, resolution, sample), right = here + 1, below = here + field_pitch(resolution);
  const uint count = counts[here];
  if (sample == 0) escape[out] = count;
  if (count == 0) {
    screen[out] = (float4)(0, 0, 0, 1);
    return;
  }

  const float fraction = fractions[here];
  const float2 slope = (float2)((int)(counts[right] - count) + (fractions[right] - fraction),
                                (int)(counts[below] - count) + (fractions[below] - fraction));
  const float steepness = native_sqrt(slope.x * slope.x + slope.y * slope.y);
  float3 color = palette_color(palette, shift + palette_place(count, fraction, steepness, cycles)).xyz;
  color = lit(color, slope, steepness, light_direction(light_angle), relief, canvas);
  const float nearness = outline * M_LN2_F * steepness;  // the outline's width over the distance to the set
  screen[out] = (float4)(color * native_rsqrt(1 + 0.25f * nearness), 1);
}
