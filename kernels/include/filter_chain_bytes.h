// The engine puts this before a scene that was written for images of bytes. Ours hold floats,
// on which the integer calls are undefined, so each becomes a float call scaled by 255.
#pragma once
#ifdef KS_IMAGES

// A filter's bytes saturate. Another scene may keep larger numbers in its images.
#ifdef KS_FILTER_CHAIN
#define KS_STORED(color) clamp(color, 0.0f, 1.0f)
#else
#define KS_STORED(color) (color)
#endif

#define KS_BYTE_READER(Pixel, Position)                                                                       \
  __attribute__((overloadable)) Pixel ks_read_##Pixel(read_only image2d_t from, sampler_t how, Position at) { \
    return convert_##Pixel##_sat_rte(255 * read_imagef(from, how, at));                                       \
  }
#define KS_BYTE_CALLS(Pixel)                                                               \
  KS_BYTE_READER(Pixel, int2)                                                              \
  KS_BYTE_READER(Pixel, float2)                                                            \
  __attribute__((overloadable)) Pixel ks_read_##Pixel(read_only image2d_t from, int2 at) { \
    return convert_##Pixel##_sat_rte(255 * read_imagef(from, at));                         \
  }                                                                                        \
  void ks_write_##Pixel(write_only image2d_t to, int2 at, Pixel color) {                   \
    write_imagef(to, at, KS_STORED(convert_float4(color) / 255));                          \
  }

KS_BYTE_CALLS(uint4)
KS_BYTE_CALLS(int4)

#undef read_imageui
#undef read_imagei
#undef write_imageui
#undef write_imagei
#define read_imageui ks_read_uint4
#define read_imagei ks_read_int4
#define write_imageui ks_write_uint4
#define write_imagei ks_write_int4

#endif
