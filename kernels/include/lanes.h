// One kernel for two kinds of device. A GPU wants one item to a work-item. A CPU's compiler seldom vectorises
// across work-items, so there each takes eight items, one in each lane of a vector. Code that is written with
// floatn, intn and uintn is either; run it with `each=device.lanes`.
// For another width on a CPU, define CPU_LANES as 1 or 16 first.
#pragma once

#if !defined(KS_CPU)
#define LANES 1
#elif defined(CPU_LANES)
#define LANES CPU_LANES
#else
#define LANES 8
#endif

// IN_LANES(convert_float) is convert_float8 where there are eight.
#if LANES == 1
#define IN_LANES(name) name
#define LANE_INDEX 0u
#define load_lanes(address) (*(address))
#define store_lanes(value, address) (*(address) = (value))
#else
#if LANES == 8
#define IN_LANES(name) name##8
#define LANE_INDEX ((uint8)(0, 1, 2, 3, 4, 5, 6, 7))
#else
#define IN_LANES(name) name##16
#define LANE_INDEX ((uint16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15))
#endif
#define load_lanes(address) IN_LANES(vload)(0, address)
#define store_lanes(value, address) IN_LANES(vstore)(value, 0, address)
#endif

typedef IN_LANES(float) floatn;
typedef IN_LANES(int) intn;
typedef IN_LANES(uint) uintn;
#define convert_floatn IN_LANES(convert_float)
#define convert_intn IN_LANES(convert_int)
#define as_floatn IN_LANES(as_float)
#define as_intn IN_LANES(as_int)
#define as_uintn IN_LANES(as_uint)

// For numbers below 2^31. They go by way of int, which a CPU converts in one instruction.
static inline floatn to_floatn(uintn whole) {
  return convert_floatn(as_intn(whole));
}

static inline uintn to_uintn(floatn number) {
  return as_uintn(convert_intn(number));
}

static inline float first_lane(floatn value) {
  return *(const float*)&value;
}

// Whether a comparison holds in any lane.
static inline bool any_lane(intn test) {
#if LANES == 1
  return test;
#elif LANES == 8
  return any(test);
#else
  const int8 eight = test.lo | test.hi;
  const long2 two = as_long2(eight.lo | eight.hi);
  return two.x | two.y;
#endif
}

// In these, `left` is how many items remain, which at the end of a buffer is fewer than LANES.
#if LANES == 8

// Splits float2 items into their x and y.
static inline void load_pairs(global const float2* items, uint left, floatn* x, floatn* y) {
  float16 all = 0;
  if (left >= LANES)
    all = vload16(0, (global const float*)items);
  else
    for (uint i = 0; i < left; ++i) ((float2*)&all)[i] = items[i];
  *x = all.even;
  *y = all.odd;
}

static inline void store_pairs(global float2* items, uint left, floatn x, floatn y) {
  float16 all;
  all.even = x;
  all.odd = y;
  if (left >= LANES)
    vstore16(all, 0, (global float*)items);
  else
    for (uint i = 0; i < left; ++i) items[i] = ((float2*)&all)[i];
}

#elif LANES == 1

static inline void load_pairs(global const float2* items, uint left, floatn* x, floatn* y) {
  const float2 item = *items;
  *x = item.x;
  *y = item.y;
}

static inline void store_pairs(global float2* items, uint left, floatn x, floatn y) {
  *items = (float2)(x, y);
}

#endif

static inline void store_words(global uint* items, uint left, uintn words) {
  if (LANES == 1 || left >= LANES)
    store_lanes(words, items);
  else
    for (uint i = 0; i < left; ++i) items[i] = ((uint*)&words)[i];
}
