// A complex number in each lane, with more digits than floats have: doubles where they are quick, at twice
// the cost of floats, and otherwise split floats, at five times.
#pragma once

#include "field.h"
#include "rows.h"

#if defined(KS_FAST_FP64) && !float_pairs

typedef IN_LANES(double) doublen;
typedef struct {
  doublen x, y;
} precise_t;

INLINE floatn rounded_x(precise_t z) {
  return convert_floatn(z.x);
}
INLINE floatn rounded_y(precise_t z) {
  return convert_floatn(z.y);
}

INLINE precise_t precise_sum(floatn big_x, floatn big_y, floatn small_x, floatn small_y) {
  return (precise_t){IN_LANES(convert_double)(big_x) + IN_LANES(convert_double)(small_x),
                     IN_LANES(convert_double)(big_y) + IN_LANES(convert_double)(small_y)};
}

INLINE precise_t precise_step(precise_t z, precise_t c) {
  STEP(doublen, z.x, z.y, c.x, c.y);
  return z;
}

INLINE precise_t precise_choice(intn first, precise_t a, precise_t b) {
  const IN_LANES(long) mask = IN_LANES(convert_long)(first);
  return (precise_t){mask ? a.x : b.x, mask ? a.y : b.y};
}

#else

// The number (x + x_rest) + i (y + y_rest). x and y are multiples of 2^-10, so short that z^2 + c is exact
// for them; only the small rests are rounded, which gains about ten bits.
typedef struct {
  floatn x, y, x_rest, y_rest;
} precise_t;

INLINE floatn rounded_x(precise_t z) {
  return z.x + z.x_rest;
}
INLINE floatn rounded_y(precise_t z) {
  return z.y + z.y_rest;
}

// The nearest multiple of 2^-10: the last digit of the sum is worth that much.
INLINE floatn coarse_part(floatn x) {
#pragma OPENCL FP_CONTRACT OFF
  return (x + 0x1.8p13f) - 0x1.8p13f;
}

// big + small, where small holds digits that their sum in a float would lose.
INLINE precise_t precise_sum(floatn big_x, floatn big_y, floatn small_x, floatn small_y) {
#pragma OPENCL FP_CONTRACT OFF
  const floatn x = coarse_part(big_x + small_x), y = coarse_part(big_y + small_y);
  return (precise_t){x, y, (big_x - x) + small_x, (big_y - y) + small_y};
}

// z -> z^2 + c, where (a + rest)^2 = a^2 + (2a + rest) rest.
INLINE precise_t precise_step(precise_t z, precise_t c) {
  if (BURNING_SHIP) {
    const intn folds = (rounded_x(z) < 0.0f) != (rounded_y(z) < 0.0f);
    z.y = folds ? -z.y : z.y;
    z.y_rest = folds ? -z.y_rest : z.y_rest;
  }
  const floatn u = 2 * z.x + z.x_rest, v = 2 * z.y + z.y_rest;
  return precise_sum(z.x * z.x + (c.x - z.y * z.y), (z.x + z.x) * z.y + c.y, u * z.x_rest + (c.x_rest - v * z.y_rest),
                     u * z.y_rest + (v * z.x_rest + c.y_rest));
}

INLINE precise_t precise_choice(intn first, precise_t a, precise_t b) {
  return (precise_t){first ? a.x : b.x, first ? a.y : b.y, first ? a.x_rest : b.x_rest, first ? a.y_rest : b.y_rest};
}

#endif
