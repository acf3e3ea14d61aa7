// Beads along a curve that fills the picture, and the one thread that joins those that are kept.
#pragma once

#include "lesson_art.h"

// The place of step n on two Hilbert curves side by side, each 512 square.
static inline int2 thread_place(int n) {
  int2 p = 0;
  for (int side = 1; side < 512; side *= 2, n /= 4) {
    const int quarter = n % 4;
    if (quarter == 0) p = p.yx;
    if (quarter == 3) p = side - 1 - p.yx;
    p += side * (int2)(quarter / 2, quarter == 1 || quarter == 2);
  }
  return p + (int2)(512 * n, 0);
}

// How bright one wing is at p: a rim, bands, and an eye near its tip. `along` is the way that it points.
static inline float thread_wing(float2 p, float2 along, float2 size) {
  const float2 q = (float2)(dot(p, along) / size.x - 1, (p.y * along.x - p.x * along.y) / size.y);
  const float out = length((float2)(q.x, q.y / max(0.8f + 0.38f * q.x, 0.1f)));
  const float eye = length((q - (float2)(0.3f, 0)) * size) / size.y;
  if (out > 1) return 0;
  if (out > 0.9f || eye < 0.16f) return 1;
  if (eye < 0.46f) return eye < 0.35f ? 0.03f : 1;
  return 0.06f + 0.5f * art_ease(art_wave(4.5f * length(p)) * 0.8f + 0.3f);
}

static inline float thread_butterfly(float2 p) {
  p.x = fabs(p.x);
  if (length((p - (float2)(0, -0.1f)) / (float2)(0.055f, 0.45f)) < 1) return 0.9f;
  if (p.y > 0.3f && p.y < 0.8f && fabs(p.x - 0.9f * (p.y - 0.25f) * (p.y - 0.25f)) < 0.012f) return 1;
  const float fore = thread_wing(p, (float2)(0.9f, 0.436f), (float2)(0.8f, 0.47f));
  return fore > 0 ? fore : thread_wing(p, (float2)(0.75f, -0.66f), (float2)(0.58f, 0.42f));
}

// A bead is x, y, its worth from 0 to 999, and its number. The brighter the place, the likelier a high worth.
kernel void string_beads(global int4* beads, int count, uint seed) {
  const int i = get_global_id(0);
  if (i >= count) return;
  const int2 place = thread_place((2 * i + 1) * 262144L / count);
  const float bright = 0.006f + thread_butterfly(convert_float2(place - (int2)(512, 256)) / 256);
  const float luck = unit_float((i + 977 * seed) * 0x9E3779B9u);
  beads[i] = (int4)(place, (int)(999 * bright / (bright + 2 * luck + 0.001f)), i);
}

// The dots are shared out evenly among the stretches from one bead to the next.
kernel void sew(global const int4* kept, global const int* total, global float2* dots, global uchar4* colors, int count,
                int stitches) {
  const int i = get_global_id(0), last = clamp(total[0], 1, count) - 1;
  if (i >= stitches) return;
  const long far = (long)i * last;
  const int from = far / stitches;
  const float t = (float)(far - (long)from * stitches) / stitches;
  const float2 p = mix(convert_float2(kept[from].xy), convert_float2(kept[min(from + 1, last)].xy), t);
  dots[i] = (p - (float2)(512, 256)) / 256;
  const float3 hue = art_hue(0.2f + 0.52f * length(dots[i]));
  colors[i] = convert_uchar4((float4)(255 * hue * hue, 255));
}
