// The field is what counting hands to painting: for each pixel, the step at which it escaped (`counts`, 0 if
// it never did) and how far past the bailout that step took it (`fractions`). It has a spare column and row,
// so that a pixel at the edge of a tile still has neighbours to take slopes from, and two layers: the pixel
// centres stay in the first while anti-aliasing samples come and go in the second.
#pragma once

#define BURNING_SHIP (formula == 1)

// A deep picture arrives coarse to fine, and this count marks the pixels still to come.
#define PENDING UINT_MAX
#define COARSEST_SPACING 16

size_t field_pitch(int2 resolution) {
  return (resolution.x + 16) / 16 * 16;
}

size_t field_index(int2 pixel, int2 resolution, uint sample) {
  return (size_t)((sample > 0 ? resolution.y + 2 : 0) + pixel.y) * field_pitch(resolution) + pixel.x;
}

// False when only the colours have changed since the centres were last painted.
bool needs_counting(uint sample, global const uint* revision, global const uint* painted) {
  return sample > 0 || *revision != *painted;
}

// z -> z^2 + c, for floats or vectors of them.
#define STEP(type, x, y, cx, cy)                                   \
  do {                                                             \
    const type next_x = x * x + (cx - y * y);                      \
    y = (BURNING_SHIP ? fabs(x + x) * fabs(y) : (x + x) * y) + cy; \
    x = next_x;                                                    \
  } while (0)

// Far from the set each step squares |z|, so -log2(log2 |z|) added to the count makes it continuous.
// A small bailout stops too near the set for that, so we first take a few steps more.
#define DEFINE_FRACTION(name, type)                            \
  type name(type x, type y, type cx, type cy, float bailout) { \
    type extra = 0, radius2 = x * x + y * y;                   \
    for (int i = 0; i < (bailout < 100 ? 6 : 0); ++i) {        \
      STEP(type, x, y, cx, cy);                                \
      extra = radius2 < 1e4f ? extra + 1 : extra;              \
      radius2 = radius2 < 1e4f ? x * x + y * y : radius2;      \
    }                                                          \
    return extra + 2 - native_log2(native_log2(radius2));      \
  }
