// c = a b, with one work-item to an element, for a device whose work-groups are too small for matmul.cl's tiles.

#include "real.h"

kernel void multiply(global const real* a, global const real* b, global real* c, int m, int n, int k) {
  const size_t row = get_global_id(0) / n, column = get_global_id(0) % n;
  if (row >= m) return;
  real sum = 0;
  for (int i = 0; i < k; ++i) sum += a[row * k + i] * b[(size_t)i * n + column];
  c[row * n + column] = sum;
}
