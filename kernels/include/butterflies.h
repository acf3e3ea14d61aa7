// Discrete Fourier transforms of 2, 3, 4, 5, 7, 8 and 16 points, in registers.
// Define `part` first: `real`, or a vector of them to do several transforms at once.
#pragma once

#include "real.h"

// Once inlined, every radix is a constant, so the loops unroll and the arrays become registers.
#define INLINED static inline __attribute__((always_inline))

typedef struct {
  part re, im;
} Complex;

INLINED Complex plus(Complex a, Complex b) {
  return (Complex){a.re + b.re, a.im + b.im};
}

INLINED Complex minus(Complex a, Complex b) {
  return (Complex){a.re - b.re, a.im - b.im};
}

INLINED Complex times(Complex a, Complex b) {
  return (Complex){a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

INLINED Complex turned(Complex a, real2 by) {
  return times(a, (Complex){by.x, by.y});
}

INLINED Complex times_minus_i(Complex a) {
  return (Complex){a.im, -a.re};
}

// cos(2 pi j / 16), for j from 0 to 4.
constant real sixteenths[5] = {1, REAL(0.92387953251128675613), REAL(0.70710678118654752440),
                               REAL(0.38268343236508977173), 0};

// a exp(-2 pi i j / 16)
INLINED Complex turned_by_sixteenths(Complex a, int j) {
  if (j % 4 != 0) a = turned(a, (real2)(sixteenths[j % 4], -sixteenths[4 - j % 4]));
  if (j & 4) a = times_minus_i(a);
  return j & 8 ? (Complex){-a.re, -a.im} : a;
}

// The transforms of 2 and of 4 points take them `stride` apart.
INLINED void dft2(Complex* v, int stride) {
  const Complex first = v[0];
  v[0] = plus(first, v[stride]);
  v[stride] = minus(first, v[stride]);
}

INLINED void dft4(Complex* v, int stride) {
  const Complex even_sum = plus(v[0], v[2 * stride]), even_gap = minus(v[0], v[2 * stride]);
  const Complex odd_sum = plus(v[stride], v[3 * stride]);
  const Complex odd_gap = times_minus_i(minus(v[stride], v[3 * stride]));
  v[0] = plus(even_sum, odd_sum);
  v[stride] = plus(even_gap, odd_gap);
  v[2 * stride] = minus(even_sum, odd_sum);
  v[3 * stride] = minus(even_gap, odd_gap);
}

// 8 or 16 points as four rows of `columns`: transform the columns, turn each point, transform the rows.
INLINED void dft_of_four_rows(Complex* v, int columns) {
  Complex grid[16];
#pragma unroll
  for (int x = 0; x < 4; ++x) {
    if (x >= columns) continue;
    dft4(v + x, columns);
#pragma unroll
    for (int y = 0; y < 4; ++y) grid[4 * x + y] = turned_by_sixteenths(v[y * columns + x], x * y * 4 / columns);
  }
#pragma unroll
  for (int y = 0; y < 4; ++y) {
    if (columns == 2) dft2(grid + y, 4);
    if (columns == 4) dft4(grid + y, 4);
  }
#pragma unroll
  for (int i = 0; i < 16; ++i) {
    if (i < 4 * columns) v[i] = grid[i];
  }
}

// The cosine and sine of 2 pi j / p, for p = 3, 5, 7 and j from 1 to p / 2.
constant real odd_roots[3][3][2] = {{{REAL(-0.5), REAL(0.86602540378443864676)}},
                                    {{REAL(0.30901699437494742410), REAL(0.95105651629515357212)},
                                     {REAL(-0.80901699437494742410), REAL(0.58778525229247312917)}},
                                    {{REAL(0.62348980185873353053), REAL(0.78183148246802980871)},
                                     {REAL(-0.22252093395631440429), REAL(0.97492791218182360702)},
                                     {REAL(-0.90096886790241912624), REAL(0.43388373911755812048)}}};

// The definition, at half the cost: points j and p - j share a cosine, and their sines are opposite.
INLINED void dft_of_prime(Complex* v, int p) {
  const Complex first = v[0];
  Complex sums[4], gaps[4];
#pragma unroll
  for (int j = 1; j <= 3; ++j) {
    if (j > p / 2) continue;
    sums[j] = plus(v[j], v[p - j]);
    gaps[j] = times_minus_i(minus(v[j], v[p - j]));
    v[0] = plus(v[0], sums[j]);
  }
#pragma unroll
  for (int f = 1; f <= 3; ++f) {
    if (f > p / 2) continue;
    Complex even = first, odd = {0, 0};
#pragma unroll
    for (int j = 1; j <= 3; ++j) {
      if (j > p / 2) continue;
      const int angle = f * j % p, mirrored = angle > p / 2;
      constant real* root = odd_roots[p / 2 - 1][(mirrored ? p - angle : angle) - 1];
      const real cosine = root[0], sine = mirrored ? -root[1] : root[1];
      even = (Complex){even.re + cosine * sums[j].re, even.im + cosine * sums[j].im};
      odd = (Complex){odd.re + sine * gaps[j].re, odd.im + sine * gaps[j].im};
    }
    v[f] = plus(even, odd);
    v[p - f] = minus(even, odd);
  }
}

INLINED void dft(Complex* v, int radix) {
  if (radix == 2) dft2(v, 1);
  if (radix == 4) dft4(v, 1);
  if (radix == 8 || radix == 16) dft_of_four_rows(v, radix / 4);
  if (radix == 3 || radix == 5 || radix == 7) dft_of_prime(v, radix);
}
