// A `real` has about 50 bits: a double where doubles are quick, and otherwise the sum of two floats.
// The 24 bits of one float are not enough for thousands of steps, however small the numbers are kept.
// The host sends doubles as their bits, which a device without doubles can still take apart.
#pragma once

int exponent_of_bits(ulong bits) {
  return (int)(bits >> 52 & 0x7FF) - 1023;
}

#if defined(KS_FAST_FP64) && !float_pairs

typedef double real;
typedef double rough;                // enough to compare sizes
#define SMALLEST_PLAIN_POWER (-400)  // its square is still a normal number
#define SMALLEST_PLAIN_NORM 0x1p-798
#define STEP_COST 1

real real_of(float x) {
  return x;
}
rough rough_of(real x) {
  return x;
}
real sum(real a, real b) {
  return a + b;
}
real product_sum(real a, real b, real c, real d, real e) {
  return a * b + (c * d + e);
}
int exponent_of(real x) {
  return exponent_of_bits(as_ulong(x));
}
// x * 2^power, saturating.
real scaled(real x, int power) {
  return x * as_double(power < -900 ? 0 : (ulong)(min(power, 1000) + 1023) << 52);
}
real real_of_bits(ulong bits) {
  return as_double(bits);
}
real scaled_bits(ulong bits, int power) {
  return scaled(as_double(bits), power);
}

#else

// Each rounding error below is recovered exactly, which fusing a multiplication into a sum would spoil.
#pragma OPENCL FP_CONTRACT OFF

typedef float2 real;  // x + y, where y is what rounding x lost
typedef float rough;
#define SMALLEST_PLAIN_POWER (-36)
#define SMALLEST_PLAIN_NORM 0x1p-70f
#define STEP_COST 8

real real_of(float x) {
  return (real)(x, 0);
}
rough rough_of(real x) {
  return x.x;
}

// Knuth's two-sum.
real exact_sum(float a, float b) {
  const float s = a + b, from_b = s - a;
  return (real)(s, (a - (s - from_b)) + (b - from_b));
}

real exact_product(float a, float b) {
  const float p = a * b;
#if defined(KS_GPU) || defined(__FMA__)
  return (real)(p, fma(a, b, -p));
#else
  // Without a fused multiply-add in hardware, halves of 12 bits multiply exactly (Dekker).
  const float a_high = as_float(as_uint(a) & 0xFFFFF000), a_low = a - a_high;
  const float b_high = as_float(as_uint(b) & 0xFFFFF000), b_low = b - b_high;
  return (real)(p, ((a_high * b_high - p) + a_high * b_low + a_low * b_high) + a_low * b_low);
#endif
}

real tidied(float high, float low) {
  const float s = high + low;
  return (real)(s, low - (s - high));
}

real sum(real a, real b) {
  const real s = exact_sum(a.x, b.x);
  return tidied(s.x, s.y + (a.y + b.y));
}

// a * b + c * d + e
real product_sum(real a, real b, real c, real d, real e) {
  const real p = exact_product(a.x, b.x), q = exact_product(c.x, d.x);
  const real s = exact_sum(p.x, q.x), t = exact_sum(s.x, e.x);
  const float cross = mad(a.x, b.y, mad(a.y, b.x, mad(c.x, d.y, mad(c.y, d.x, e.y))));
  return tidied(t.x, (p.y + q.y) + (s.y + t.y) + cross);
}

int exponent_of(real x) {
  return (int)(as_uint(x.x) >> 23 & 0xFF) - 127;
}
float power_of_two(int power) {
  return as_float(clamp(power + 127, 0, 227) << 23);
}
real scaled(real x, int power) {
  return x * power_of_two(power);
}

// The top 24 bits of the double's significand, and the 24 after them.
real scaled_bits(ulong bits, int power) {
  const uint high = bits >> 32, low = bits;
  const real significand =
      (real)(as_float(0x3F800000 | (high << 3 & 0x7FFFF8) | low >> 29), (float)(int)(low >> 5 & 0xFFFFFF) * 0x1p-47f);
  const float size = high << 1 == 0 ? 0 : power_of_two(exponent_of_bits(bits) + power);
  return significand * as_float(as_uint(size) | (high & 0x80000000));
}
real real_of_bits(ulong bits) {
  return scaled_bits(bits, 0);
}

#endif
