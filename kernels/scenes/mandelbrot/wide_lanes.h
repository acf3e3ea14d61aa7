// The wide numbers of wide.h, one in each lane of a vector of doubles.
#pragma once

#include "precise.h"
#include "wide.h"

typedef IN_LANES(long) longn;
#define as_longn IN_LANES(as_long)
#define as_doublen IN_LANES(as_double)

// (x + iy) * 2^power
typedef struct {
  doublen x, y;
  longn power;
} widen;

INLINE longn larger(longn a, longn b) {
  return a > b ? a : b;
}
INLINE longn smaller(longn a, longn b) {
  return a < b ? a : b;
}

// Saturating, as `scaled` is.
INLINE doublen two_to_the(longn power) {
  return as_doublen(power < -900 ? (longn)0 : (smaller(power, 1000) + 1023) << 52);
}

INLINE widen in_each_lane(wide_t w) {
  return (widen){w.m.x, w.m.y, w.power};
}

INLINE widen normalised_lanes(doublen x, doublen y, longn power) {
  const longn biased = larger(as_longn(x) >> 52 & 0x7FF, as_longn(y) >> 52 & 0x7FF);
  const doublen scale = as_doublen((2046 - biased) << 52);
  return (widen){x * scale, y * scale, biased == 0 ? (longn)POWER_OF_ZERO : power + biased - 1023};
}

INLINE widen sum_of_lanes(widen a, widen b) {
  const longn power = larger(a.power, b.power);
  const doublen s = two_to_the(a.power - power), t = two_to_the(b.power - power);
  return normalised_lanes(a.x * s + b.x * t, a.y * s + b.y * t, power);
}

INLINE widen transformed_lanes(ulong4 matrix, int power, widen w) {
  const double4 a = as_double4(matrix);
  return (widen){a.s0 * w.x + a.s1 * w.y, a.s2 * w.x + a.s3 * w.y, w.power + power};
}

// Logarithms are whole numbers of this unit.
#define ONE_BIT (1L << 20)

// The bits of a double, read as a whole number, are its base-2 logarithm to within 0.087. This errs upwards.
#define LOG2_OR_MORE(bits) (((bits) >> 32) - 1023 * ONE_BIT + ONE_BIT / 11)

// A bit for each lane in which a comparison holds.
INLINE uint lane_bits(longn test) {
  const longn bits = test & ((longn)1 << IN_LANES(convert_long)(LANE_INDEX));
  const long8 eight = bits.lo | bits.hi;
  const long4 four = eight.lo | eight.hi;
  return four.x | four.y | four.z | four.w;
}

uint take_last_lane(uint* bits) {
  const uint lane = 31 - clz(*bits);
  *bits -= 1 << lane;
  return lane;
}
