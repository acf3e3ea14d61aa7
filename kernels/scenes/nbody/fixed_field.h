// Work-groups finish in any order, and a sum of floats depends on the order. So their sums meet as integers: rows 0 to 3
// of `fixed_field` hold fractions, and rows 4 to 7 whole parts, which are rarely needed.
#pragma once

#define FRACTION_UNIT 0x1p48f

#ifdef KS_ATOMICS64
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#define add_to_long atom_add
#else
// Long addition in two halves.
static inline void add_to_long(global long* sum, long value) {
  global uint* halves = (global uint*)sum;
  const uint low = value, low_before = atomic_add(halves, low);
  atomic_add(halves + 1, (uint)(value >> 32) + (low_before + low < low));
}
#endif

static inline void add_fixed(global long* sum, uint stride, float value) {
  const float whole = trunc(value);
  add_to_long(sum, (long)((value - whole) * FRACTION_UNIT));
  if (whole != 0) add_to_long(sum + 4 * stride, (long)whole);
}

static inline void add_acceleration(global long* sums, uint stride, float3 acceleration) {
  add_fixed(sums, stride, acceleration.x);
  add_fixed(sums + stride, stride, acceleration.y);
  add_fixed(sums + 2 * stride, stride, acceleration.z);
}

// Zeroes the sums for the next step.
kernel void collect_fixed(global float4* field, global long* fixed_field, uint stride) {
  const uint i = get_global_id(0);
  float total[4];
  for (uint axis = 0; axis < 4; ++axis) {
    global long* sum = fixed_field + axis * stride + i;
    total[axis] = sum[4 * stride] + sum[0] / FRACTION_UNIT;
    sum[0] = sum[4 * stride] = 0;
  }
  field[i] = vload4(0, total);
}
