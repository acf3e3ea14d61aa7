// Draws `show points`: adds each point's colour to the pixel that it falls on, then turns the sums into light.

#include "pixel_sums.h"

#if KS_POSITION_LANES == 2
typedef float2 Position;
#else
typedef float4 Position;
#endif

#ifdef KS_FLOAT_COLORS
typedef float4 Color;
#else
typedef uint Color;
#endif

static inline uint color_at(global const Color* colors, size_t i) {
#if defined(KS_FLOAT_COLORS)
  // NaN fails the comparison, and so is black.
  const float4 color = colors[i] > 0.0f ? colors[i] : 0.0f;
  const int4 bytes = convert_int4((color < 1.0f ? color : 1.0f) * 255 + 0.5f);
  return bytes.x | bytes.y << 8 | bytes.z << 16;
#elif defined(KS_BYTE_COLORS)
  return colors[i];
#else
  return 0xFFFFFF;
#endif
}

#ifdef KS_CPU

static inline Points eight_points(const Position* p) {
  const float16 first = vload16(0, (const float*)p);
#if KS_POSITION_LANES == 2
  return (Points){first.even, first.odd, (float8)0};
#else
  const float16 second = vload16(1, (const float*)p);
  return (Points){(float8)(first.s048c, second.s048c), (float8)(first.s159d, second.s159d),
                  (float8)(first.s26ae, second.s26ae)};
#endif
}

// Adds `count` points, at most a batch. The last one stands in for those that would fill the last vector.
static inline void splat_batch(global ulong* layer, global uint4* carries, global const Position* positions,
                               global const Color* colors, int count, float16 to_clip, int2 size) {
  Batch batch;
  for (int slot = 0; slot * 8 < count; ++slot) {
    Position points[8];
    uint words[8];
    if (slot * 8 + 8 <= count) {
#pragma unroll
      for (int i = 0; i < 8; ++i) points[i] = positions[slot * 8 + i], words[i] = color_at(colors, slot * 8 + i);
    } else {
      for (int i = 0; i < 8; ++i) {
        const int source = min(slot * 8 + i, count - 1);
        points[i] = positions[source], words[i] = color_at(colors, source);
      }
    }
    put_in_batch(&batch, slot, pixels_of(eight_points(points), to_clip, size), vload8(0, words));
  }
  add_batch(&batch, count, layer, carries);
}

// One work-item to a layer.
kernel void splat(global ulong* sums, global uint4* carries, global const Position* positions,
                  global const Color* colors, ulong count, float16 to_clip, int2 size) {
  const size_t layer = get_global_id(0), end = count * (layer + 1) / KS_LAYERS;
  for (size_t first = count * layer / KS_LAYERS; first < end; first += BATCH) {
    splat_batch(sums + layer * size.x * size.y, carries, positions + first, colors + first,
                min(end - first, (size_t)BATCH), to_clip, size);
  }
}

#else

// One work-group to `share` points, which is at most HOT_POINTS.
kernel void splat(global ulong* sums, global uint4* carries, global const Position* positions,
                  global const Color* colors, ulong count, float16 to_clip, int2 size, uint share) {
  local HotPixels hot;
  clear_hot_pixels(&hot);
  const ulong first = (ulong)(get_global_id(0) / get_local_size(0)) * share, end = min(count, first + share);
  for (ulong i = first + get_local_id(0); i < end; i += get_local_size(0)) {
    const Position p = positions[i];
#if KS_POSITION_LANES == 2
    const Points point = {p.x, p.y, 0};
#else
    const Points point = {p.x, p.y, p.z};
#endif
    add_point(&hot, sums, carries, pixels_of(point, to_clip, size), color_at(colors, i));
  }
  flush_hot_pixels(&hot, sums, carries);
}

#endif

// Turns the sums into light, and zeroes them for the next frame. A work-item takes KS_SPAN pixels.
kernel void resolve(global float4* screen, global ulong* sums, global uint4* carries, ulong pixels, float4 light,
                    int over_background) {
  const ulong first = (ulong)get_global_id(0) * KS_SPAN, end = min(pixels, first + KS_SPAN);
  light /= 255;
  for (ulong i = first; i < end; i += LANES) {
    const int count = min(end - i, (ulong)LANES);
    const Points sum = take_sums(sums, carries, i, count, pixels, KS_LAYERS);
    put_light(screen + i, count, (Points){sum.x * light.x, sum.y * light.y, sum.z * light.z}, over_background);
  }
}
