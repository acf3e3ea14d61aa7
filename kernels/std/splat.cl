// Adds each point's colour to the pixel that it falls on. The three channels share one 64-bit sum, 21 bits
// each, so a point costs one addition. What overflows a channel is counted in `carries`, and `resolve` puts
// it back: the total is exact, whatever the order.

#ifdef KS_ATOMICS64
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#endif

#define CHANNEL_BITS 21
#define CHANNEL_MASK ((1UL << CHANNEL_BITS) - 1)
// The bit above each channel, which a carry flips.
#define CARRY_BITS (1UL << CHANNEL_BITS | 1UL << 2 * CHANNEL_BITS | 1UL << 3 * CHANNEL_BITS)

#ifdef KS_FLOAT_COLORS
typedef float4 Color;
#else
typedef uchar4 Color;
#endif

ulong packed_color(global const Color* colors, size_t i) {
#if defined(KS_FLOAT_COLORS)
  const uint4 bytes = convert_uint4(clamp(colors[i], 0.0f, 1.0f) * 255 + 0.5f);
#elif defined(KS_BYTE_COLORS)
  const uint word = ((global const uint*)colors)[i];
  const uint4 bytes = (uint4)(word & 255, word >> 8 & 255, word >> 16 & 255, 0);
#else
  const uint4 bytes = 255;
#endif
  return bytes.x | (ulong)bytes.y << CHANNEL_BITS | (ulong)bytes.z << 2 * CHANNEL_BITS;
}

// The index of the pixel that point i falls on, or -1. NaN fails every comparison, so it falls on none.
long pixel_of(global const float* positions, size_t i, float16 to_clip, int2 size) {
#if KS_POSITION_LANES == 2
  const float2 p = ((global const float2*)positions)[i];
  const float4 clip = to_clip.s0123 * p.x + to_clip.s4567 * p.y + to_clip.scdef;
#else
  const float4 p = ((global const float4*)positions)[i];
  const float4 clip = to_clip.s0123 * p.x + to_clip.s4567 * p.y + to_clip.s89ab * p.z + to_clip.scdef;
#endif
  const float2 at = (clip.xy / clip.w * (float2)(0.5f, -0.5f) + 0.5f) * convert_float2(size);
  const bool visible = clip.z >= -clip.w && clip.w > 0 && at.x >= 0 && at.y >= 0 && at.x < size.x && at.y < size.y;
  return visible ? (long)(int)at.y * size.x + (int)at.x : -1;
}

void count_carries(global uint4* carries, ulong before, ulong added) {
  const ulong flipped = (before ^ added ^ (before + added)) & CARRY_BITS;
  if (!flipped) return;
  for (int channel = 0; channel < 3; ++channel) {
    if (flipped >> (channel + 1) * CHANNEL_BITS & 1) atomic_inc((global uint*)carries + channel);
  }
}

kernel void splat(global ulong* sums, global uint4* carries, global const float* positions,
                  global const Color* colors, ulong count, float16 to_clip, int2 size) {
#ifdef KS_CPU
  // Each core takes a slice of the points and a layer of sums of its own, so it needs no atomics.
  const size_t layer = get_global_id(0);
  sums += layer * size.x * size.y;
  for (size_t i = count * layer / KS_LAYERS; i < count * (layer + 1) / KS_LAYERS; ++i) {
    const long pixel = pixel_of(positions, i, to_clip, size);
    if (pixel < 0) continue;
    const ulong added = packed_color(colors, i), before = sums[pixel];
    sums[pixel] = before + added;
    count_carries(carries + pixel, before, added);
  }
#else
  const size_t i = get_global_id(0);
  const long pixel = i < count ? pixel_of(positions, i, to_clip, size) : -1;
  if (pixel < 0) return;
  const ulong added = packed_color(colors, i);
#ifdef KS_ATOMICS64
  const ulong before = atom_add(sums + pixel, added);
  count_carries(carries + pixel, before, added);
#else
  // Long addition in two halves. Each half's carries are counted on their own.
  global uint* halves = (global uint*)(sums + pixel);
  const ulong low = (uint)added, low_before = atomic_add(halves, (uint)low);
  const ulong high = (added >> 32) + ((low_before + low) >> 32), high_before = atomic_add(halves + 1, (uint)high);
  count_carries(carries + pixel, low_before, low);
  count_carries(carries + pixel, high_before << 32, high << 32);
#endif
#endif
}

// Turns the sums into light, and zeroes them for the next frame.
kernel void resolve(global float4* screen, global ulong* sums, global uint4* carries, int2 size, float4 light,
                    int over_background) {
  const int x = get_global_id(0), y = get_global_id(1);
  if (x >= size.x || y >= size.y) return;
  const size_t pixels = (size_t)size.x * size.y, i = (size_t)y * size.x + x;
  int4 total = 0;
#pragma unroll
  for (int layer = 0; layer < KS_LAYERS; ++layer) {
    const ulong sum = sums[layer * pixels + i];
    sums[layer * pixels + i] = 0;
    total += (int4)(sum & CHANNEL_MASK, sum >> CHANNEL_BITS & CHANNEL_MASK, sum >> 2 * CHANNEL_BITS & CHANNEL_MASK, 0);
  }
  const int4 carried = as_int4(carries[i]);
  float4 amount = convert_float4(total);
  if (carried.x | carried.y | carried.z) {
    // Each carry left one channel and landed in the next.
    amount = convert_float4(total - (int4)(0, carried.xy, 0)) + convert_float4(carried) * (1 << CHANNEL_BITS);
    carries[i] = 0;
  }
  const float4 background = over_background ? screen[i] : (float4)(0, 0, 0, 1);
  screen[i] = background + amount * (light * (1 / 255.0f));
}
