// The engine puts this before a scene that was written for images of bytes. Unless it says
// otherwise ours hold floats, on which the integer calls are undefined, so each becomes a float call scaled by 255.
#pragma once
#ifdef KS_IMAGES

// A filter's bytes saturate. Another scene may keep larger numbers in its images.
#ifdef KS_FILTER_CHAIN
#define KS_STORED(color) clamp(color, 0.0f, 1.0f)
#else
#define KS_STORED(color) (color)
#endif

#ifndef KS_HOLDS_INTEGERS
#define KS_HOLDS_INTEGERS(image) false
#endif

#define KS_BYTE_READERS(Pixel, read, Image, Whole, Fraction)                                              \
  __attribute__((overloadable)) Pixel ks_read_##Pixel(read_only Image from, sampler_t how, Whole at) {    \
    if (KS_HOLDS_INTEGERS(from)) return read(from, how, at);                                              \
    return convert_##Pixel##_sat_rte(255 * read_imagef(from, how, at));                                   \
  }                                                                                                       \
  __attribute__((overloadable)) Pixel ks_read_##Pixel(read_only Image from, sampler_t how, Fraction at) { \
    if (KS_HOLDS_INTEGERS(from)) return read(from, how, at);                                              \
    return convert_##Pixel##_sat_rte(255 * read_imagef(from, how, at));                                   \
  }                                                                                                       \
  __attribute__((overloadable)) Pixel ks_read_##Pixel(read_only Image from, Whole at) {                   \
    if (KS_HOLDS_INTEGERS(from)) return read(from, at);                                                   \
    return convert_##Pixel##_sat_rte(255 * read_imagef(from, at));                                        \
  }
#define KS_BYTE_WRITER(Pixel, write, Image, Whole)                                                  \
  __attribute__((overloadable)) void ks_write_##Pixel(write_only Image to, Whole at, Pixel color) { \
    if (KS_HOLDS_INTEGERS(to))                                                                      \
      write(to, at, color);                                                                         \
    else                                                                                            \
      write_imagef(to, at, KS_STORED(convert_float4(color) / 255));                                 \
  }

KS_BYTE_READERS(uint4, read_imageui, image2d_t, int2, float2)
KS_BYTE_READERS(int4, read_imagei, image2d_t, int2, float2)
KS_BYTE_READERS(uint4, read_imageui, image3d_t, int4, float4)
KS_BYTE_READERS(int4, read_imagei, image3d_t, int4, float4)
KS_BYTE_WRITER(uint4, write_imageui, image2d_t, int2)
KS_BYTE_WRITER(int4, write_imagei, image2d_t, int2)
#ifdef cl_khr_3d_image_writes
#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
KS_BYTE_WRITER(uint4, write_imageui, image3d_t, int4)
KS_BYTE_WRITER(int4, write_imagei, image3d_t, int4)
#endif

#undef read_imageui
#undef read_imagei
#undef write_imageui
#undef write_imagei
#define read_imageui ks_read_uint4
#define read_imagei ks_read_int4
#define write_imageui ks_write_uint4
#define write_imagei ks_write_int4

#endif
