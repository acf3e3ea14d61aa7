// Colours for escape-time fractals.
#pragma once

#define PALETTE_STOPS 6
constant uint palettes[][PALETTE_STOPS] = {
    {0x070B26, 0x1F4E9E, 0xA8E0F0, 0xFFF3D1, 0xF59B23, 0x6B1438},  // dusk
    {0x0A0204, 0x5C0A14, 0xD93A0F, 0xFFB238, 0xFFF6D6, 0x7A3410},  // ember
    {0x020A14, 0x083D5C, 0x1899A8, 0xBFF5EC, 0xFFFFFF, 0x3A5A9C},  // glacier
    {0x0D0420, 0x4A1486, 0xD92B8C, 0xFFC2A1, 0x7DEBD9, 0x174A8C},  // orchid
    {0x0B0B0D, 0x4A4A4F, 0xD9D4C7, 0xFAF7EE, 0xA8A294, 0x2E2D30},  // ink
};

float4 palette_stop(int palette, uint stop) {
  const uint rgb = palettes[palette][stop % PALETTE_STOPS];
  return convert_float4((int4)(rgb >> 16, rgb >> 8 & 255, rgb & 255, 255)) * (1 / 255.0f);
}

// The colour `turns` of the way round a palette, which wraps.
float4 palette_color(int palette, float turns) {
  const float place = PALETTE_STOPS * (turns - floor(turns));
  const int stop = (int)place;
  const float t = place - stop;
  const float4 from = palette_stop(palette, stop);
  return from + (palette_stop(palette, stop + 1) - from) * (t * t * (3 - 2 * t));
}

// `n` is the step at which the point escaped, or 0 if it never did, and `radius2` is |z|^2 at that step.
float4 escape_color(uint n, float radius2, int palette, float cycles, float shift) {
  if (n == 0) return (float4)(0, 0, 0, 1);
  // Each step squares |z|, so how far it overshot says how much of the last step was needed.
  const float steps = n + 1 - native_log2(0.5f * native_log2(radius2));
  return palette_color(palette, shift + 0.11f * cycles * (native_sqrt(steps > 1 ? steps : 1) - 1));
}
