// One kernel for two kinds of device. A GPU wants one item to a work-item; a CPU core wants eight, one in
// each lane of its vectors. Code written with floatn and uintn is either.
#pragma once

#ifdef KS_CPU

#define LANES 8
typedef float8 floatn;
typedef uint8 uintn;
#define LANE_INDEX ((uint8)(0, 1, 2, 3, 4, 5, 6, 7))

floatn to_floatn(uintn whole) {
  return convert_float8(as_int8(whole));
}
uintn to_uintn(floatn number) {
  return as_uint8(convert_int8(number));
}
bool any_lane(int8 test) {
  return any(test);
}

// Splits float2 items into their x and y. `left` is how many remain, which at the end is fewer than eight.
void load_pairs(global const float2* items, uint left, floatn* x, floatn* y) {
  float16 all = 0;
  if (left >= LANES)
    all = vload16(0, (global const float*)items);
  else
    for (uint i = 0; i < left; ++i) ((float2*)&all)[i] = items[i];
  *x = all.even;
  *y = all.odd;
}

void store_pairs(global float2* items, uint left, floatn x, floatn y) {
  float16 all;
  all.even = x;
  all.odd = y;
  if (left >= LANES)
    vstore16(all, 0, (global float*)items);
  else
    for (uint i = 0; i < left; ++i) items[i] = ((float2*)&all)[i];
}

void store_words(global uint* items, uint left, uintn words) {
  if (left >= LANES)
    vstore8(words, 0, items);
  else
    for (uint i = 0; i < left; ++i) items[i] = ((uint*)&words)[i];
}

#else

#define LANES 1
typedef float floatn;
typedef uint uintn;
#define LANE_INDEX 0u

floatn to_floatn(uintn whole) {
  return (int)whole;
}
uintn to_uintn(floatn number) {
  return (int)number;
}
bool any_lane(int test) {
  return test;
}

void load_pairs(global const float2* items, uint left, floatn* x, floatn* y) {
  const float2 item = *items;
  *x = item.x;
  *y = item.y;
}

void store_pairs(global float2* items, uint left, floatn x, floatn y) {
  *items = (float2)(x, y);
}
void store_words(global uint* items, uint left, uintn words) {
  *items = words;
}

#endif
