// Deals keys, notes where each pass of a sort puts them, and draws each key's way as a coloured thread.
#pragma once

#include "lesson_art.h"

// A key's low 8 bits are random, and the rest are the number of its thread.
kernel void deal(global uint* keys, int count, uint seed) {
  const int i = get_global_id(0);
  if (i < count) keys[i] = i << 8 | hash(i + hash(seed)) >> 24;
}

kernel void note_places(global const uint* keys, global int* places, int count, uint iteration) {
  const int i = get_global_id(0);
  if (i < count && keys[i] >> 8 < count) places[iteration * count + (keys[i] >> 8)] = i;
}

kernel void weave(global const int* places, global float2* dots, global uchar4* colors, int count, int passes,
                  int stitches, uint seed, float time) {
  const int i = get_global_id(0), thread = i % count;
  if (i >= stitches) return;
  const float across = (i / count + art_luck(thread, 0, 0)) / ((stitches + count - 1) / count);
  const float along = across * (passes + 0.3f) - 0.1f;
  const int pass = clamp((int)along, 0, passes - 1), values = 1 << 2 * passes;
  const float from = pass == 0 ? thread : places[(pass - 1) * count + thread];
  const float place = mix(from, (float)places[pass * count + thread], art_ease(1.1f * (along - pass) - 0.05f));
  dots[i] = (float2)(3.4f * across - 1.7f, 0.9f - 1.8f * (place + 0.5f) / count);
  const float3 hue = art_hue(0.8f * (hash(thread + hash(seed)) >> 24 & (values - 1)) / values - 0.08f);
  const float gleam = 0.8f + 0.2f * art_wave(2 * across - 0.3f * time + art_luck(thread, 1, 0));
  colors[i] = convert_uchar4((float4)(255 * gleam * hue * hue, 255));
}
