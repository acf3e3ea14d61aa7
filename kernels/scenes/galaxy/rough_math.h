// For choices that need not be exact. A float's bits, read as an integer, are its logarithm to within 0.09, and on a
// CPU that is many times as quick as the built-in functions.
#pragma once

static inline float rough_log2(float x) {
  return as_int(x) * 0x1p-23f - 127;
}

static inline float rough_exp2(float x) {
  return as_float((int)((x + 127) * 0x1p23f));
}

// For an exponent between -1 and 1.
static inline float rough_power(float x, float exponent) {
  return rough_exp2(exponent * rough_log2(x));
}
