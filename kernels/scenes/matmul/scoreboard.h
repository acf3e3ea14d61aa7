// Draws the race on a board of 160 x 90 units: a heading, and a lane for each runner.
#pragma once

#include "pen.h"

#define LANES_TOP 17.0f
#define LANE_HEIGHT 23.5f
#define PICTURE_SIDE 21.0f
#define MARGIN 6.0f
#define TRACK_START 31.0f
#define FIGURES_START 118.0f
#define TRACK_END 154.0f

#define BACKGROUND (float3)(0.035f, 0.045f, 0.08f)
#define TRACK (float3)(0.10f, 0.12f, 0.19f)
#define FAINT (float3)(0.52f, 0.58f, 0.70f)
#define BRIGHT (float3)(0.95f, 0.96f, 1.0f)
#define ALARM (float3)(1.0f, 0.25f, 0.25f)

typedef struct {
  float2 at;
  float pixel_size;
} Spot;

typedef struct {
  global const float* product;
  int side;
  float seconds, speedup;
  float progress;  // 1 or more once it has finished
  bool is_wrong;
} Runner;

Spot spot_on_board(int2 pixel, int2 resolution) {
  const float size = max(160.0f / resolution.x, 90.0f / resolution.y);
  return (Spot){(convert_float2(pixel) + 0.5f - 0.5f * convert_float2(resolution)) * size + (float2)(80, 45), size};
}

int lane_at(Spot spot) {
  return spot.at.y < LANES_TOP - 1 ? -1 : min((int)((spot.at.y - LANES_TOP + 1) / LANE_HEIGHT), 2);
}

// The race is replayed every twelve seconds, slowed so that the last runner needs ten. It opens at the
// moment when the first is home.
float race_clock(float time, float fastest, float slowest) {
  const float turns = (time + 10 * fastest / slowest) / 12;
  return (turns - floor(turns)) * 1.2f * slowest * 1.001f;
}

float3 over(float3 under, float3 color, float cover) {
  return under + (color - under) * cover;
}

float box_cover(Spot spot, float2 low, float2 high) {
  const float2 inside = clamp(min(spot.at - low, high - spot.at) / spot.pixel_size + 0.5f, 0.0f, 1.0f);
  return inside.x * inside.y;
}

void pen_figure(Pen* pen, float number) {
  pen_number(pen, number, number < 10 ? 2 : number < 100 ? 1 : 0);
}

void pen_flops(Pen* pen, float flops) {
  pen_figure(pen, flops / (flops < 1e12f ? 1e9f : 1e12f));
  pen_letter(pen, ' ');
  pen_letter(pen, flops < 1e12f ? 'G' : 'T');
  pen_text(pen, "FLOP/S");
}

float3 draw_heading(Spot spot, int side, float peak) {
  Pen title = pen_at(spot.at, (float2)(MARGIN, 10), 4);
  pen_text(&title, "MATRIX PRODUCT ");
  pen_number(&title, side, 0);
  pen_letter(&title, '*');
  pen_number(&title, side, 0);
  Pen label = pen_at(spot.at, (float2)(FIGURES_START, 6.5f), 1.8f);
  pen_text(&label, "MEASURED PEAK");
  Pen figure = pen_at(spot.at, (float2)(FIGURES_START, 11.5f), 3);
  pen_flops(&figure, peak);
  const float3 color = over(BACKGROUND, FAINT, pen_ink(&label, spot.pixel_size));
  return over(color, BRIGHT, pen_ink(&title, spot.pixel_size) + pen_ink(&figure, spot.pixel_size));
}

// The runner's own result, lit as far as it has come.
float3 draw_product(float2 place, Runner runner, float3 tint) {
  const int2 cell = clamp(convert_int2(place * runner.side), (int2)0, (int2)(runner.side - 1));
  const float value = clamp(0.42f + 0.95f * runner.product[cell.y * runner.side + cell.x], 0.0f, 1.3f);
  const float3 lit = tint * value + 0.5f * value * value * value * (1 - tint);
  const int2 block = convert_int2(place * 16);
  return block.y * 16 + block.x < 256 * runner.progress ? lit : BACKGROUND + 0.2f * lit;
}

// The whole track is the peak, with a tick at each tenth.
float3 draw_track(Spot spot, float reached, float3 tint) {
  const float share = (spot.at.x - TRACK_START) / (TRACK_END - TRACK_START);
  const float to_tick = fabs(10 * share - (int)(10 * share + 0.5f)) * (TRACK_END - TRACK_START) / 10;
  const float3 track = share < reached ? tint * (0.55f + 0.45f * share / reached)
                                       : TRACK * (to_tick < 0.6f * spot.pixel_size ? 1.8f : 1);
  const float3 color = over(BACKGROUND, track, box_cover(spot, (float2)(TRACK_START, 7), (float2)(TRACK_END, 14.5f)));
  return over(color, BRIGHT, box_cover(spot, (float2)(TRACK_END, 6), (float2)(TRACK_END + 0.4f, 15.5f)));
}

float3 draw_name(Spot spot, int lane, float3 tint) {
  Pen pen = pen_at(spot.at, (float2)(TRACK_START + 0.3f, 4.3f), 3);
  if (lane == 0) pen_text(&pen, "NAIVE");
  if (lane == 1) pen_text(&pen, "TILED IN LOCAL MEMORY");
  if (lane == 2) pen_text(&pen, "BLOCKED IN REGISTERS");
  return over(BACKGROUND, tint, pen_ink(&pen, spot.pixel_size));
}

float3 draw_rate(Spot spot, Runner runner, float flops) {
  Pen pen = pen_at(spot.at, (float2)(FIGURES_START, 4.3f), 3);
  if (runner.is_wrong)
    pen_text(&pen, "WRONG RESULT");
  else
    pen_flops(&pen, flops);
  return over(BACKGROUND, runner.is_wrong ? ALARM : BRIGHT, pen_ink(&pen, spot.pixel_size));
}

float3 draw_details(Spot spot, int lane, Runner runner, float reached) {
  Pen pen = pen_at(spot.at, (float2)(TRACK_START + 0.3f, 19.3f), 2);
  pen_number(&pen, 100 * reached, 1);
  pen_text(&pen, "% OF PEAK      ");
  pen_figure(&pen, 1000 * runner.seconds);
  pen_text(&pen, " MS      ");
  if (lane > 0) {
    pen_number(&pen, runner.speedup, 1);
    pen_text(&pen, "* NAIVE");
  }
  return over(BACKGROUND, FAINT, pen_ink(&pen, spot.pixel_size));
}

float3 draw_lane(Spot spot, int lane, Runner runner, float peak) {
  const float3 tint = lane == 0   ? (float3)(1.0f, 0.42f, 0.45f)
                      : lane == 1 ? (float3)(1.0f, 0.74f, 0.25f)
                                  : (float3)(0.20f, 0.88f, 0.78f);
  const float flops = 2.0f * runner.side * runner.side * runner.side / runner.seconds;
  spot.at.y -= LANES_TOP + lane * LANE_HEIGHT;
  if (spot.at.x < TRACK_START - 1) {
    const float2 corner = (float2)(MARGIN, 0);
    const float cover = box_cover(spot, corner, corner + PICTURE_SIDE);
    return cover > 0 ? over(BACKGROUND, draw_product((spot.at - corner) / PICTURE_SIDE, runner, tint), cover)
                     : BACKGROUND;
  }
  if (spot.at.y > 16) return spot.at.x < FIGURES_START ? draw_details(spot, lane, runner, flops / peak) : BACKGROUND;
  if (spot.at.y > 5.5f) return draw_track(spot, flops / peak, tint);
  return spot.at.x < FIGURES_START - 1 ? draw_name(spot, lane, tint) : draw_rate(spot, runner, flops);
}
