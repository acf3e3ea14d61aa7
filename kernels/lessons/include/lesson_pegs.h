// A Galton board: pegs above, and below a bar for each bin, with a mark at the height that chance predicts.
#pragma once

#include "lesson_art.h"
#include "pen.h"

uint random_bounces(int ball, int pegs, uint seed, uint frame) {
  return hash(ball + hash(frame + hash(seed))) >> (32 - pegs);
}

int longest_streak(uint bits) {
  int streak = 0;
  for (; bits; bits &= bits << 1) ++streak;
  return streak;
}

// The share of all balls that should land in a bin.
static inline float pegs_chance(int bin, int pegs) {
  float chance = 1.0f / (1 << pegs);
  for (int i = 0; i < bin; ++i) chance *= (float)(pegs - i) / (i + 1);
  return chance;
}

constant char pegs_labels[3][9] = {"DROPPED ", "COUNTED ", "STREAK "};

kernel void draw(global float4* screen, global const int* bins, global const int* record, int2 resolution, int balls,
                 int pegs) {
  const int x = get_global_id(0), y = get_global_id(1);
  if (x >= resolution.x) return;
  const float pixel = max(2.0f / resolution.y, 3.2f / resolution.x), pitch = 2.6f / (pegs + 1);
  const float2 p = pixel * (float2)(x - 0.5f * resolution.x, 0.5f * resolution.y - y);
  const float along = p.x / pitch + 0.5f * (pegs + 1), drop = (0.92f - p.y) / 0.8f * pegs;
  float3 color = art_rgb(0x0B1030);

  if (drop > 0 && drop < pegs) {
    const int row = drop;
    const float peg = p.x / pitch + 0.5f * (row + 1);
    const float2 gap = (float2)((peg - floor(peg) - 0.5f) * pitch, (drop - row - 0.5f) * 0.8f / pegs);
    if (peg > 0 && peg < row + 1) color = art_blend(color, art_rgb(0x8A94C8), (0.011f - fast_length(gap)) / pixel);
  } else if (p.y > -0.92f && p.y < 0.1f && along > 0 && along < pegs + 1) {
    const int bin = along;
    const float tallest = pegs_chance(pegs / 2, pegs), level = (p.y + 0.91f) / 0.95f;
    if (fabs(along - bin - 0.5f) < 0.44f) {
      if (level < bins[bin] / (tallest * balls)) color = art_glow(0.3f + 0.55f * level);
      if (fabs(level - pegs_chance(bin, pegs) / tallest) < 0.004f) color = 0.9f;
    }
  }

  const int line = floor((0.92f - p.y) / 0.14f);
  if (line >= 0 && line < 3 && p.x > -1.55f && p.x < -0.4f) {
    int counted = 0;
    for (int bin = 0; bin <= pegs; ++bin) counted += bins[bin];
    Pen pen = pen_at((float2)(p.x, -p.y), (float2)(-1.5f, 0.14f * line - 0.82f), 0.068f);
    pen_text(&pen, pegs_labels[line]);
    pen_number(&pen, line == 0 ? balls : line == 1 ? counted : *record, 0);
    color += (art_rgb(line == 1 && counted != balls ? 0xFF5A5A : 0xE8ECFF) - color) * pen_ink(&pen, pixel);
  }
  screen[y * resolution.x + x] = (float4)(color, 1);
}
