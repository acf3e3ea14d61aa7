// Exact sums of colours in pixels, for drawing particles. The three channels share one 64-bit sum, 21 bits
// each, so a point costs one addition. What overflows a channel is counted in `carries`, and take_sum puts it
// back: the total is the same in whatever order the points arrive. A colour is a word of bytes, red lowest.
#pragma once

#include "particle_lanes.h"

#ifdef KS_ATOMICS64
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#endif

#define CHANNEL_BITS 21
#define CHANNEL_MASK ((1UL << CHANNEL_BITS) - 1)
// The bit above each channel, which a carry flips.
#define CARRY_BITS (1UL << CHANNEL_BITS | 1UL << 2 * CHANNEL_BITS | 1UL << 3 * CHANNEL_BITS)

// From channels of 0 to 255.
static inline uintn color_words(floatn red, floatn green, floatn blue) {
  return as_uintn(convert_intn(red + 0.5f) | convert_intn(green + 0.5f) << 8 | convert_intn(blue + 0.5f) << 16);
}

#define SPREAD_CHANNELS(word) \
  ((word)&0xFF | ((word)&0xFF00) << (CHANNEL_BITS - 8) | ((word)&0xFF0000) << (2 * CHANNEL_BITS - 16))

static inline ulong carries_of(ulong before, ulong added) {
  return (before ^ added ^ (before + added)) & CARRY_BITS;
}

static inline void count_carries(global uint4* carries, ulong flipped) {
  if (!flipped) return;
  for (int channel = 0; channel < 3; ++channel) {
    if (flipped >> (channel + 1) * CHANNEL_BITS & 1) atomic_inc((global uint*)carries + channel);
  }
}

static inline int4 channels_of(ulong sum) {
  return (int4)(sum & CHANNEL_MASK, sum >> CHANNEL_BITS & CHANNEL_MASK, sum >> 2 * CHANNEL_BITS & CHANNEL_MASK, 0);
}

// A pixel's total over all layers, which it zeroes for the next frame.
static inline float4 take_sum(global ulong* sums, global uint4* carries, size_t pixel, size_t pixels, int layers) {
  int4 total = 0;
  for (int layer = 0; layer < layers; ++layer) {
    total += channels_of(sums[layer * pixels + pixel]);
    sums[layer * pixels + pixel] = 0;
  }
  const int4 carried = as_int4(carries[pixel]);
  if (!(carried.x | carried.y | carried.z)) return convert_float4(total);
  carries[pixel] = 0;
  // Each carry left one channel and landed in the next.
  return convert_float4(total - (int4)(0, carried.xy, 0)) + convert_float4(carried) * (1 << CHANNEL_BITS);
}

// The sums of a picture, in a layer for each core of a CPU. The more cores, the emptier each layer, so
// `drawn` may have a byte for each DRAWN_SPAN pixels of each layer, which says whether they are worth reading.
#define DRAWN_SPAN 64
typedef struct {
  global ulong* sums;
  global uint4* carries;
  global uchar* drawn;  // zeroed for each frame, or 0
  size_t pixels;
  int count;
} Layers;

static inline size_t span_of(Layers layers, int layer, size_t pixel) {
  return layer * (layers.pixels / DRAWN_SPAN + 1) + pixel / DRAWN_SPAN;
}

static inline bool is_drawn(Layers layers, int layer, size_t pixel) {
  return !layers.drawn || layers.drawn[span_of(layers, layer, pixel)];
}

#ifdef KS_CPU

// Each core has a layer of sums of its own, so it needs no atomics. It works out a batch of points with
// vectors and only then adds them, in a loop so short that many of its cache misses overlap.
#define BATCH 1024
// Marks the few sums whose carries are worth reading.
#define HAS_CARRIED (1UL << 63)

// OpenCL's own prefetch() does nothing on PoCL. Drivers that compile through SPIR-V lack the built-in.
#define FETCH_AHEAD 32
#if defined(__x86_64__) || defined(__aarch64__)
#define FETCH_SOON(address) __builtin_prefetch((const void*)(size_t)(address))
#else
#define FETCH_SOON(address)
#endif

typedef struct {
  int8 pixels[BATCH / 8];
  ulong8 colors[BATCH / 8];
} Batch;

static inline void put_in_batch(Batch* batch, int slot, intn pixels, uintn colors) {
  const ulong8 words = convert_ulong8(colors);
  batch->pixels[slot] = pixels;
  batch->colors[slot] = SPREAD_CHANNELS(words);
}

static inline void add_batch(const Batch* batch, int count, global ulong* layer, global uint4* carries) {
  const int* pixels = (const int*)batch->pixels;
  for (int i = 0; i < count; ++i) {
    const int pixel = pixels[i];
    if (i + FETCH_AHEAD < count) FETCH_SOON(layer + pixels[i + FETCH_AHEAD]);
    if (pixel == NO_PIXEL) continue;
    const ulong added = ((const ulong*)batch->colors)[i], before = layer[pixel];
    layer[pixel] = before + added;
    const ulong flipped = carries_of(before, added);
    if (!flipped) continue;
    layer[pixel] |= HAS_CARRIED;
    count_carries(carries + pixel, flipped);
  }
}

static inline void add_to_layer(const Batch* batch, int count, Layers layers, int layer) {
  add_batch(batch, count, layers.sums + layer * layers.pixels, layers.carries);
  global uchar* drawn = layers.drawn + span_of(layers, layer, 0);
  for (int i = 0; i < count; ++i) drawn[max(((const int*)batch->pixels)[i], 0) / DRAWN_SPAN] = 1;
}

// The totals of `count` pixels in a row, at most eight, with red, green and blue as x, y and z.
static inline Points take_from_layers(Layers layers, size_t first, int count) {
  global ulong* sums = layers.sums + first;
  if (count == 8) {
    uint8 red = 0, green = 0, blue = 0, marks = 0;
    for (int layer = 0; layer < layers.count; ++layer) {
      if (!is_drawn(layers, layer, first)) continue;
      const uint16 halves = vload16(0, (global const uint*)(sums + layer * layers.pixels));
      red += halves.even & (uint)CHANNEL_MASK;
      green += (halves.even >> CHANNEL_BITS | halves.odd << (32 - CHANNEL_BITS)) & (uint)CHANNEL_MASK;
      blue += halves.odd >> (2 * CHANNEL_BITS - 32);
      marks |= halves.odd;
    }
    const uint4 folded = marks.lo | marks.hi;
    if (!((folded.x | folded.y | folded.z | folded.w) >> 31)) {
      for (int layer = 0; layer < layers.count; ++layer) {
        if (is_drawn(layers, layer, first)) vstore8((ulong8)0, 0, sums + layer * layers.pixels);
      }
      return (Points){convert_floatn(as_intn(red)), convert_floatn(as_intn(green)), convert_floatn(as_intn(blue))};
    }
  }
  float red[8] = {0}, green[8] = {0}, blue[8] = {0};
  for (int i = 0; i < count; ++i) {
    const float4 total = take_sum(layers.sums, layers.carries, first + i, layers.pixels, layers.count);
    red[i] = total.x, green[i] = total.y, blue[i] = total.z;
  }
  return (Points){vload8(0, red), vload8(0, green), vload8(0, blue)};
}

// Writes `count` pixels in a row: `light` over what is there, or over black.
static inline void put_light(global float4* screen, int count, Points light, bool over_background) {
  float16 red_blue, green_alpha;
  red_blue.even = light.x, red_blue.odd = light.z, green_alpha.even = light.y, green_alpha.odd = 0;
  float16 row[2];
  row[0].even = red_blue.lo, row[0].odd = green_alpha.lo, row[1].even = red_blue.hi, row[1].odd = green_alpha.hi;
#pragma unroll
  for (int i = 0; i < 8; ++i) {
    if (i < count) screen[i] = ((const float4*)row)[i] + (over_background ? screen[i] : (float4)(0, 0, 0, 1));
  }
}

#else

static inline void add_atomically(global ulong* sum, global uint4* carries, ulong added) {
#ifdef KS_ATOMICS64
  count_carries(carries, carries_of(atom_add(sum, added), added));
#else
  // Long addition in two halves. Each half's carries are counted on their own.
  global uint* halves = (global uint*)sum;
  const ulong low = (uint)added, low_before = atomic_add(halves, (uint)low);
  const ulong high = (added >> 32) + ((low_before + low) >> 32), high_before = atomic_add(halves + 1, (uint)high);
  count_carries(carries, carries_of(low_before, low) | carries_of(high_before << 32, high << 32));
#endif
}

// Additions to one address queue up, so a work-group sums what it can in local memory first. A slot goes to
// the first pixel that asks for it; the hotter a pixel, the sooner it asks. Other pixels go straight through.
#define HOT_SLOT_BITS 10
#define HOT_SLOTS (1 << HOT_SLOT_BITS)
// The most points between two flushes, so that a slot's sums fit their channels.
#define HOT_POINTS 8192

typedef struct {
  int pixel[HOT_SLOTS];
  uint red[HOT_SLOTS], green[HOT_SLOTS], blue[HOT_SLOTS];
} HotPixels;

static inline void clear_hot_pixels(local HotPixels* hot) {
  for (int slot = get_local_id(0); slot < HOT_SLOTS; slot += get_local_size(0)) {
    hot->pixel[slot] = NO_PIXEL;
    hot->red[slot] = hot->green[slot] = hot->blue[slot] = 0;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
}

static inline void add_point(local HotPixels* hot, global ulong* sums, global uint4* carries, int pixel, uint color) {
  if (pixel == NO_PIXEL) return;
  const uint slot = pixel * 0x9E3779B1u >> (32 - HOT_SLOT_BITS);
  const int owner = atomic_cmpxchg(hot->pixel + slot, NO_PIXEL, pixel);
  if (owner == pixel || owner == NO_PIXEL) {
    atomic_add(hot->red + slot, color & 255);
    atomic_add(hot->green + slot, color >> 8 & 255);
    atomic_add(hot->blue + slot, color >> 16 & 255);
  } else {
    add_atomically(sums + pixel, carries + pixel, SPREAD_CHANNELS((ulong)color));
  }
}

static inline void flush_hot_pixels(local HotPixels* hot, global ulong* sums, global uint4* carries) {
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int slot = get_local_id(0); slot < HOT_SLOTS; slot += get_local_size(0)) {
    const int pixel = hot->pixel[slot];
    if (pixel == NO_PIXEL) continue;
    add_atomically(
        sums + pixel, carries + pixel,
        hot->red[slot] | (ulong)hot->green[slot] << CHANNEL_BITS | (ulong)hot->blue[slot] << 2 * CHANNEL_BITS);
  }
}

static inline Points take_from_layers(Layers layers, size_t first, int count) {
  const float4 total = take_sum(layers.sums, layers.carries, first, layers.pixels, layers.count);
  return (Points){total.x, total.y, total.z};
}

static inline void put_light(global float4* screen, int count, Points light, bool over_background) {
  *screen = (float4)(light.x, light.y, light.z, 0) + (over_background ? *screen : (float4)(0, 0, 0, 1));
}

#endif

// For layers that keep no record of where they were drawn on.
static inline Points take_sums(global ulong* sums, global uint4* carries, size_t first, int count, size_t pixels,
                               int layers) {
  return take_from_layers((Layers){sums, carries, 0, pixels, layers}, first, count);
}
