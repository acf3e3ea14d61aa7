// Direct iteration in floats, for shallow views. The textbook loop spends half its time asking whether z has
// escaped; this one asks once in a stride of steps, and goes back over the last stride to find the exact
// step.
#pragma once

#include "field.h"
#include "view.h"

// A CPU needs explicit vectors, and two of them in flight to hide the latency of each step.
#ifdef KS_CPU
#define LANES 16
#define ROWS 2
#define LANE_NUMBERS (float16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15)
typedef float16 floats;
typedef int16 ints;
bool any_lane(ints mask) {
  const int8 eight = mask.lo | mask.hi;
  const long2 two = as_long2(eight.lo | eight.hi);
  return two.x | two.y;
}
#else
#define LANES 1
#define ROWS 1
#define LANE_NUMBERS 0
typedef float floats;
typedef int ints;
bool any_lane(ints mask) {
  return mask;
}
#endif

#define STRIDE 16
#define EACH_ROW _Pragma("unroll") for (int row = 0; row < ROWS; ++row)

DEFINE_FRACTION(fractions_of, floats)

// The main cardioid and the disc to its left, whose points are known never to escape.
ints in_main_bulbs(floats x, floats y) {
  const floats q = (x - 0.25f) * (x - 0.25f) + y * y;
  return (q * (q + x - 0.25f) < 0.25f * y * y) | ((x + 1) * (x + 1) + y * y < 0.0625f);
}

// The picture is cut into `bands`, one a launch, so that no launch is long enough to anger a watchdog.
kernel void count_directly(global uint* counts, global float* fractions, global const uint* revision,
                           global const uint* painted, int2 resolution, int2 origin, int2 canvas, uint sample,
                           float2 view_center, float2 view_center_low, float4 view_axes, float pixel_size,
                           int iterations, float bailout, int julia, float2 julia_point, int bands,
                           uint iteration) {
  const int band_height = resolution.y / ROWS / bands + 1;
  const int2 pixel = (int2)(get_global_id(0) * LANES, (iteration * band_height + get_global_id(1)) * ROWS);
  if (get_global_id(1) >= band_height || pixel.x > resolution.x || pixel.y > resolution.y) return;
  if (!needs_counting(sample, revision, painted)) return;

  const float limit = bailout * bailout;
  const float2 from_center = sample_position(sample) - 0.5f * convert_float2(canvas);
  floats x[ROWS], y[ROWS], cx[ROWS], cy[ROWS];
  floats safe_x[ROWS], safe_y[ROWS];  // the last z that was seen inside the bailout
  ints safe_n[ROWS], running[ROWS], unknown[ROWS];
  EACH_ROW {
    const floats right = ((float)(origin.x + pixel.x) + LANE_NUMBERS) + from_center.x;
    const float down = (float)(origin.y + pixel.y + row) + from_center.y;
    const floats point_x =
        view_center.x + (view_center_low.x + pixel_size * (view_axes.x * right - view_axes.z * down));
    const floats point_y =
        view_center.y + (view_center_low.y + pixel_size * (view_axes.y * right - view_axes.w * down));
    cx[row] = julia ? (floats)julia_point.x : point_x;
    cy[row] = julia ? (floats)julia_point.y : point_y;
    safe_x[row] = x[row] = julia ? point_x : (floats)0;
    safe_y[row] = y[row] = julia ? point_y : (floats)0;
    safe_n[row] = 0;
    running[row] = unknown[row] = !(julia || BURNING_SHIP ? (ints)0 : in_main_bulbs(point_x, point_y));
  }

  // An escaped z runs on to infinity or NaN, and either fails the test.
  for (int n = STRIDE; n < iterations + STRIDE && any_lane(running[0] | running[ROWS - 1]); n += STRIDE) {
#pragma unroll
    for (int i = 0; i < STRIDE; ++i) EACH_ROW STEP(floats, x[row], y[row], cx[row], cy[row]);
    EACH_ROW {
      running[row] &= x[row] * x[row] + y[row] * y[row] <= limit;
      safe_x[row] = running[row] ? x[row] : safe_x[row];
      safe_y[row] = running[row] ? y[row] : safe_y[row];
      safe_n[row] = running[row] ? (ints)n : safe_n[row];
    }
  }

  EACH_ROW {
    floats zx = safe_x[row], zy = safe_y[row], last_x = 4, last_y = 4;
    ints n = safe_n[row], inside = unknown[row] & !running[row];
    const ints escapes = inside;
    for (int i = 0; i < STRIDE && any_lane(inside); ++i) {
      STEP(floats, zx, zy, cx[row], cy[row]);
      last_x = inside ? zx : last_x;
      last_y = inside ? zy : last_y;
      n = inside ? n + 1 : n;
      inside &= zx * zx + zy * zy <= limit;
    }
    const size_t i = field_index(pixel + (int2)(0, row), resolution, sample);
    *(global ints*)(counts + i) = escapes & (n <= iterations) ? n : (ints)0;
    *(global floats*)(fractions + i) = fractions_of(last_x, last_y, cx[row], cy[row], bailout);
  }
}
