// Puts the bodies in order along a Hilbert curve. It passes through all of one cell of an octree before it enters the
// next, so bodies whose keys begin alike lie close together, and a cell is a stretch of the sorted bodies.
#pragma once

#include "plain_math.h"

#define AXIS_BITS 19
#define LEAST_EXPONENT (127u - 40)  // the innermost shell, as a float holds it

// Moves bit k to bit 3k.
static inline ulong spread_bits(uint bits) {
  ulong spread = bits;
  spread = (spread | spread << 32) & 0x001F00000000FFFFUL;
  spread = (spread | spread << 16) & 0x001F0000FF0000FFUL;
  spread = (spread | spread << 8) & 0x100F00F00F00F00FUL;
  spread = (spread | spread << 4) & 0x10C30C30C30C30C3UL;
  return (spread | spread << 2) & 0x1249249249249249UL;
}

// Mirrors x, or swaps it with another axis, in the bits below `bit`.
static inline void turn_cell(uint* x, uint* axis, uint bit) {
  const uint mirrored = (*axis & bit) - (*axis & bit) / bit, swapped = (*x ^ *axis) & (bit - 1 - mirrored);
  *x ^= mirrored | swapped;
  *axis ^= swapped;
}

// Skilling's method (2004). Once each cell has been turned to fit its neighbours, the bits are a Gray code.
static inline ulong hilbert_index(uint x, uint y, uint z) {
#pragma unroll
  for (uint bit = 1 << (AXIS_BITS - 1); bit > 1; bit /= 2) {
    turn_cell(&x, &x, bit);
    turn_cell(&x, &y, bit);
    turn_cell(&x, &z, bit);
  }
  ulong index = spread_bits(x) << 2 | spread_bits(y) << 1 | spread_bits(z);
#pragma unroll
  for (uint reach = 1; reach < 64; reach *= 2) index ^= index >> reach;
  return index;
}

static inline float3 median(float3 a, float3 b, float3 c) {
  return GREATER(LESSER(a, b), LESSER(GREATER(a, b), c));
}

// A place among the bodies that a few strays cannot drag away: the median of medians of 27 of them.
kernel void find_middle(global float4* middle, global const float4* midway, uint count) {
  float3 places[27];
  for (uint i = 0; i < 27; ++i) places[i] = midway[count * (ulong)(i * 10 % 27) / 27].xyz;
  for (uint left = 9; left > 0; left /= 3) {
    for (uint i = 0; i < left; ++i) places[i] = median(places[3 * i], places[3 * i + 1], places[3 * i + 2]);
  }
  *middle = (float4)(places[0], 0);
}

// One cube round all the bodies would squeeze the rest into a corner if one flew far away. So a key is like a float:
// space is cut into cubic shells, each twice as wide as the last, and the key is the shell and then the place in it.
kernel void make_keys(global ulong* keys, global uint* order, global const float4* midway,
                      global const float4* middle) {
  const uint i = get_global_id(0);
  const float3 offset = midway[i].xyz - middle->xyz;
  const uint3 exponents = as_uint3(offset) >> 23 & 255;
  const uint exponent = GREATER(GREATER(exponents.x, exponents.y), GREATER(exponents.z, LEAST_EXPONENT));
  const float half_width = as_float((exponent + 1) << 23);
  const int3 place = convert_int3((offset / half_width + 1) * (1 << (AXIS_BITS - 1)));
  const uint3 cell = as_uint3(place - (place >> AXIS_BITS));  // rounding may have reached the far face;
  keys[i] = (ulong)(exponent - LEAST_EXPONENT) << 3 * AXIS_BITS | hilbert_index(cell.x, cell.y, cell.z);
  order[i] = i;
}

kernel void gather(global float4* sorted, global const float4* midway, global const uint* order) {
  sorted[get_global_id(0)] = midway[order[get_global_id(0)]];
}
