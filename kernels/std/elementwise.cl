// Arithmetic on each element of a ks::Matrix. Its buffers end on a whole cache line, so a work-item can take
// a vector of elements without minding the end. The operations are numbered as in compute/matrix.h.

#include "real.h"

#ifdef KS_CPU
typedef real_line piece;
#else
typedef real4 piece;
#endif

#ifdef KS_FUNCTIONS

piece function_of(piece x, int function) {
  switch (function) {
    case 0: return sin(x);
    case 1: return cos(x);
    case 2: return tan(x);
    case 3: return asin(x);
    case 4: return acos(x);
    case 5: return atan(x);
    case 6: return sinh(x);
    case 7: return cosh(x);
    case 8: return tanh(x);
    case 9: return asinh(x);
    case 10: return acosh(x);
    default: return atanh(x);
  }
}

kernel void apply(global const piece* a, global piece* result, ulong count, int function) {
  const size_t i = get_global_id(0);
  if (i < count) result[i] = function_of(a[i], function);
}

#else

// With `is_scalar`, `scalar` stands in for b. `result` may be a or b.
kernel void combine(global const piece* a, global const piece* b, global piece* result, ulong count, int operation,
                    int is_scalar, real scalar) {
  const size_t i = get_global_id(0);
  if (i >= count) return;
  const piece x = a[i], y = is_scalar ? (piece)scalar : b[i];
  result[i] = operation == 0 ? x + y : operation == 1 ? x - y : operation == 2 ? x * y : x / y;
}

// Here `count` is in elements: what lies past the last one is no part of the matrix.
kernel void find(global const real* a, global real* found, ulong count, real wanted) {
  const size_t i = get_global_id(0);
  if (i < count && a[i] == wanted) *found = 1;
}

#endif
