// Direct iteration, for shallow views. The textbook loop spends half its time asking whether z has escaped;
// this one asks once in a stride of steps, and goes back over the last stride to find the exact step.
#pragma once

#include "field.h"
#include "precise.h"
#include "rows.h"
#include "view.h"

#define STRIDE 16
// The most steps of one launch, as in mandelbrot.cl. A pixel that needs more is left PENDING, for the next lap.
#define LAP 65536

DEFINE_FRACTION(fractions_of, floatn)

// Below this, a float's rounding is more than a two-thousandth of a pixel, and changes the counts.
#define FINEST_FLOAT_PIXEL 0x1p-13f
// Below this, orbits are long enough to magnify that rounding, even in a picture of few pixels.
#define LOWEST_FLOAT_VIEW 0x1p-5f

// The number x + iy. Where floats are too coarse we iterate `precise` instead, and x and y are its rounding.
// The compiler drops whichever goes unused.
typedef struct {
  floatn x, y;
  precise_t precise;
} point_t;

INLINE point_t point_at(float2 base, floatn offset_x, floatn offset_y) {
  return (point_t){base.x + offset_x, base.y + offset_y, precise_sum(base.x, base.y, offset_x, offset_y)};
}

INLINE point_t next_z(point_t z, point_t c, bool precisely) {
  if (precisely) {
    const precise_t next = precise_step(z.precise, c.precise);
    return (point_t){rounded_x(next), rounded_y(next), next};
  }
  STEP(floatn, z.x, z.y, c.x, c.y);
  return z;
}

INLINE point_t choose(intn first, point_t a, point_t b) {
  return (point_t){first ? a.x : b.x, first ? a.y : b.y, precise_choice(first, a.precise, b.precise)};
}

// False for the infinity or NaN that an escaped z runs on to.
INLINE intn is_within(point_t z, float radius) {
  return z.x * z.x + z.y * z.y <= radius * radius;
}

// The main cardioid and the disc to its left, whose points are known never to escape. The margin is for rounding.
intn in_main_bulbs(floatn x, floatn y) {
  const floatn q = (x - 0.25f) * (x - 0.25f) + y * y;
  const float margin = 0x1p-21f;
  return (q * (q + x - (0.25f - margin)) < 0.25f * y * y) | ((x + 1) * (x + 1) + y * y < 0.0625f - margin);
}

// Where a row of LANES pixels stood at the end of a lap. It takes up to 32 bytes a pixel.
typedef struct {
  point_t z;
  int n;
} pause_t;

// Counts one lap of ROWS rows of LANES pixels, which lie at `center` plus their offsets, and returns whether they need
// another. `precisely` is a constant at each call, so the compiler makes one loop of each kind.
INLINE bool count_rows(global uint* counts, global float* fractions, global pause_t* pauses, bool resumes, size_t pitch,
                       float2 center, const floatn* offset_x, const floatn* offset_y, int iterations, float bailout,
                       int julia, float2 julia_point, bool precisely) {
  const point_t zero = point_at(0, 0, 0), constant_c = point_at(julia_point, 0, 0);
  point_t z[ROWS], c[ROWS];
  point_t safe_z[ROWS];  // the last z that was seen inside the bailout
  intn safe_n[ROWS], running[ROWS], unknown[ROWS];
  EACH_ROW {
    const point_t point = point_at(center, offset_x[row], offset_y[row]);
    c[row] = julia ? constant_c : point;
    safe_z[row] = z[row] = julia ? point : zero;
    safe_n[row] = 0;
    running[row] = unknown[row] = !(julia || BURNING_SHIP ? (intn)0 : in_main_bulbs(point.x, point.y));
  }

  int start = 0;
  if (resumes) {
    EACH_ROW running[row] = unknown[row] = *(global uintn*)(counts + row * pitch) == PENDING;
    if (!any_lane(running[0] | running[ROWS - 1])) return false;
    start = pauses->n;
    EACH_ROW safe_z[row] = z[row] = pauses[row * pitch / LANES].z, safe_n[row] = start;
  }

  const int end = min(iterations, start + LAP);
  for (int n = start + STRIDE; n < end + STRIDE && any_lane(running[0] | running[ROWS - 1]); n += STRIDE) {
#if LANES == 1  // for a CPU, unrolling all of the stride only lengthens the compiling
#pragma unroll
#else
#pragma unroll 4
#endif
    for (int i = 0; i < STRIDE; ++i) EACH_ROW z[row] = next_z(z[row], c[row], precisely);
    EACH_ROW {
      running[row] &= is_within(z[row], bailout);
      safe_z[row] = choose(running[row], z[row], safe_z[row]);
      safe_n[row] = running[row] ? (intn)n : safe_n[row];
    }
  }

  const bool goes_on = end < iterations && any_lane(running[0] | running[ROWS - 1]);
  EACH_ROW {
    if (goes_on) pauses[row * pitch / LANES] = (pause_t){safe_z[row], end};
    point_t again = safe_z[row];
    floatn last_x = 4, last_y = 4;
    intn n = safe_n[row], inside = unknown[row] & !running[row];
    const intn escapes = inside;
    for (int i = 0; i < STRIDE && any_lane(inside); ++i) {
      again = next_z(again, c[row], precisely);
      last_x = inside ? again.x : last_x;
      last_y = inside ? again.y : last_y;
      n = inside ? n + 1 : n;
      inside &= is_within(again, bailout);
    }
    intn count = escapes & (n <= iterations) ? n : (intn)0;
    floatn fraction = fractions_of(last_x, last_y, c[row].x, c[row].y, bailout);
    if (goes_on) count = running[row] ? (intn)PENDING : count;
    if (resumes) {
      count = unknown[row] ? count : *(global intn*)(counts + row * pitch);
      fraction = unknown[row] ? fraction : *(global floatn*)(fractions + row * pitch);
    }
    *(global intn*)(counts + row * pitch) = count;
    *(global floatn*)(fractions + row * pitch) = fraction;
  }
  return goes_on;
}

kernel void count_directly(global uint* counts, global float* fractions, global ulong4* pauses, global uint* unfinished,
                           int resumes, global const uint* revision, global const uint* painted, int2 resolution,
                           int2 origin, int2 canvas, uint sample, float2 view_center, float2 view_center_low,
                           float4 view_axes, float pixel_size, int iterations, float bailout, int julia,
                           float2 julia_point) {
  const int2 pixel = (int2)(get_global_id(0) * LANES, get_global_id(1) * ROWS);
  if (pixel.x > resolution.x || pixel.y > resolution.y) return;
  if (!resumes && !needs_counting(sample, revision, painted)) return;

  const float2 from_center = sample_position(sample) - 0.5f * convert_float2(canvas);
  floatn offset_x[ROWS], offset_y[ROWS];
  EACH_ROW {
    const floatn right = ((float)(origin.x + pixel.x) + to_floatn(LANE_INDEX)) + from_center.x;
    const float down = (float)(origin.y + pixel.y + row) + from_center.y;
    offset_x[row] = view_center_low.x + pixel_size * (view_axes.x * right - view_axes.z * down);
    offset_y[row] = view_center_low.y + pixel_size * (view_axes.y * right - view_axes.w * down);
  }

  const size_t first = field_index(pixel, resolution, sample), pitch = field_pitch(resolution);
  global pause_t* pause = (global pause_t*)pauses + field_index(pixel, resolution, 0) / LANES;
  bool goes_on;
  // Anti-aliasing samples may fall anywhere in their pixel, so plain floats do for them.
  if (sample == 0 && (pixel_size < FINEST_FLOAT_PIXEL || pixel_size * canvas.y < LOWEST_FLOAT_VIEW)) {
    goes_on = count_rows(counts + first, fractions + first, pause, resumes, pitch, view_center, offset_x, offset_y,
                         iterations, bailout, julia, julia_point, true);
  } else {
    goes_on = count_rows(counts + first, fractions + first, pause, resumes, pitch, view_center, offset_x, offset_y,
                         iterations, bailout, julia, julia_point, false);
  }
  if (goes_on) atomic_xchg(unfinished, 1);
}
