// Complex numbers, and wide ones, which keep their exponent in an int so that 1e-1000 is no smaller a problem
// than 1.
#pragma once

#include "real.h"

typedef struct {
  real x, y;
} complex_t;

// m * 2^power. The larger part of a normalised m is from 1 to 2 in size.
typedef struct {
  complex_t m;
  int power;
} wide_t;

#define POWER_OF_ZERO (-(1 << 28))

complex_t complex_of(real x, real y) {
  const complex_t z = {x, y};
  return z;
}
complex_t complex_sum(complex_t a, complex_t b) {
  return complex_of(sum(a.x, b.x), sum(a.y, b.y));
}
complex_t complex_scaled(complex_t z, int power) {
  return complex_of(scaled(z.x, power), scaled(z.y, power));
}
rough norm(complex_t z) {
  return rough_of(z.x) * rough_of(z.x) + rough_of(z.y) * rough_of(z.y);
}

// a * b + c
complex_t multiply_add(complex_t a, complex_t b, complex_t c) {
  return complex_of(product_sum(a.x, b.x, -a.y, b.y, c.x), product_sum(a.x, b.y, a.y, b.x, c.y));
}

wide_t wide_of(complex_t m, int power) {
  const wide_t w = {m, power};
  return w;
}

wide_t normalised(complex_t m, int power) {
  const int excess = max(exponent_of(m.x), exponent_of(m.y));
  const bool zero = excess == exponent_of(real_of(0));
  return wide_of(complex_scaled(m, -excess), zero ? POWER_OF_ZERO : power + excess);
}

wide_t wide_sum(wide_t a, wide_t b) {
  const int power = max(a.power, b.power);
  return normalised(complex_sum(complex_scaled(a.m, a.power - power), complex_scaled(b.m, b.power - power)), power);
}

// Zero, if it is too small for a real.
complex_t narrowed(wide_t w) {
  return complex_scaled(w.m, w.power);
}

// A 2x2 matrix, by rows, times a number. The result is not normalised.
wide_t transformed(ulong4 matrix, int power, wide_t w) {
  const real x = product_sum(real_of_bits(matrix.s0), w.m.x, real_of_bits(matrix.s1), w.m.y, real_of(0));
  const real y = product_sum(real_of_bits(matrix.s2), w.m.x, real_of_bits(matrix.s3), w.m.y, real_of(0));
  return wide_of(complex_of(x, y), power + w.power);
}
