// From counts to colours. The slope of the smooth count gives both the distance to the set, which is
// 1 / (slope * ln 2), and the tilt of a landscape to light.
#pragma once

#include "escape_colors.h"
#include "field.h"

// Where a count falls in the palette, in turns. A shallow view spans tens of steps and a deep one may span
// tens or millions, so we add waves of eight lengths: whatever the span, one of them fits it. Waves too short
// for the pixels fade out. Nothing here depends on the view, so colours hold still in a zoom and agree across
// tiles.
float palette_place(uint count, float fraction, float slope, float cycles) {
  const uint8 lengths = (uint8)(1 << 5, 1 << 7, 1 << 9, 1 << 11, 1 << 13, 1 << 15, 1 << 17, 1 << 19);
  const float8 rates = 1 / convert_float8(lengths);
  float8 phase = (convert_float8(as_int8(count & (lengths - 1))) + fraction) * rates +
                 (float8)(0.88f, 0.0f, 0.62f, 0.24f, 0.85f, 0.47f, 0.09f, 0.71f) + 1;
  phase = 2 * (phase - convert_float8(convert_int8(phase))) - 1;
  float8 wave = 4 * phase * (fabs(phase) - 1);  // nearly a sine
  const float8 blur = 24 * cycles * slope * rates;
  wave /= 1 + blur * blur;
  wave.s0 *= 0.6f;
  const float4 sum = wave.lo + wave.hi;
  const float steps = count + fraction;
  return cycles * (0.19f * native_log2(steps > 0 ? 1 + steps / 4 : 1) + 0.17f * (sum.x + sum.y + sum.z + sum.w));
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
  return color + relief * (diffuse < 1 ? color * (diffuse - 1) : (1 - color) * color * (diffuse - 1)) +
         0.5f * relief * gloss * (1 - color);
}

// Cosine and minus sine, as parabolas: the library's own would cost more than all the rest of a pixel.
float2 light_direction(float degrees) {
  float2 phase = degrees / 360 + (float2)(0.25f, 0.5f);
  phase = 2 * (phase - convert_float2(convert_int2(phase))) - 1;
  return 4 * phase * (fabs(phase) - 1);
}

float3 swatch_color(global const uchar4* swatches, uint count, float turns) {
  const float place = count * (turns - floor(turns));
  const float3 from = convert_float3(swatches[(uint)place % count].xyz);
  const float3 to = convert_float3(swatches[((uint)place + 1) % count].xyz);
  return (from + (to - from) * (place - (uint)place)) * (1 / 255.0f);
}

kernel void paint(global float4* screen, global uint* escape, global uint* painted, global const uint* revision,
                  global const uint* counts, global const float* fractions, global const uchar4* swatches,
                  uint swatch_count, int2 resolution, int2 canvas, uint sample, int palette, float cycles, float shift,
                  float outline, float relief, float light_angle) {
  const int2 pixel = (int2)(get_global_id(0), get_global_id(1));
  const size_t out = (size_t)pixel.y * resolution.x + pixel.x;
  if (out == 0) *painted = *revision;

  // The finest grid that has been counted round this pixel. In a finished picture that is the first.
  int spacing = 1;
  size_t here, right, below;
  for (;; spacing *= 2) {
    const int2 corner = pixel & -spacing;
    here = field_index(corner, resolution, sample);
    right = corner.x + spacing > resolution.x ? here : here + spacing;
    below = corner.y + spacing > resolution.y ? here : here + spacing * field_pitch(resolution);
    if (counts[here] != PENDING && counts[right] != PENDING && counts[below] != PENDING) break;
    if (spacing == COARSEST_SPACING) return;
  }

  const uint count = counts[here];
  if (sample == 0) escape[out] = count;
  if (count == 0) {
    screen[out] = (float4)(0, 0, 0, 1);
    return;
  }

  const float fraction = fractions[here];
  const float2 slope = (float2)((int)(counts[right] - count) + (fractions[right] - fraction),
                                (int)(counts[below] - count) + (fractions[below] - fraction)) /
                       spacing;
  const float steepness = native_sqrt(slope.x * slope.x + slope.y * slope.y);
  const float turns = shift + palette_place(count, fraction, steepness, cycles);
  float3 color = swatch_count > 0 ? swatch_color(swatches, swatch_count, turns) : palette_color(palette, turns).xyz;
  color = lit(color, slope, steepness, light_direction(light_angle), relief, canvas);
  const float nearness = outline * M_LN2_F * steepness;  // the outline's width over the distance to the set
  screen[out] = (float4)(color * (0.3f + 0.7f * native_rsqrt(1 + 0.3f * nearness)), 1);
}
