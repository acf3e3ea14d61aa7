// Turns a picture to black and white, at a level of your choice.
// With `dither` the level varies from pixel to pixel, so that the share of white dots follows the grey.

//@ param file picture opens=.png,.jpg,.jpeg "A PNG or JPEG. With none, our still life"
//@ param float level = 0.5 range=0..1 "Pixels whose luma is above this turn white"
//@ param float dither = 0 range=0..1 "How far an 8x8 Bayer pattern moves the level"
//@ param bool invert = false "Swap black and white"
//@ param float split = 0 range=0..1 label="Before | after" "How much of the width shows the picture before. Or hold the button in the picture"
//@ buffer float4 photo[] from=premultiplied(picture)
//@ buffer float4 result[photo.width, photo.height]
//@ buffer float2 divider[1]
//@ run threshold(columns=photo.width) cached rate="pixels",len(photo)
//@ run move_divider cached
//@ run before_after(before=photo, columns=photo.width, rows=photo.height)
//@ show screen size=photo.width,photo.height alpha

//@ check with level=0.4 dither=0.8 invert=true resolution=67x41
//@ check with resolution=37x11 sanitize
//@ check result against="checks/filters.cl" outliers=0.001

#include "before_after.h"
#include "filter.h"

// From -1/2 to 1/2. The lowest bits of the position matter most, which sends like values far apart.
float bayer(int x, int y) {
  int rank = 0;
  for (int bit = 0; bit < 3; ++bit) rank = 4 * rank + 2 * ((x ^ y) >> bit & 1) + (y >> bit & 1);
  return (rank + 0.5f) / 64 - 0.5f;
}

kernel void threshold(global float4* result, global const float4* photo, float level, float dither, int invert,
                      int columns) {
  const float4 color = photo[own_pixel(columns)];
  // The margin is far below one 16-bit step. It keeps rounding from lifting a grey that equals the level.
  const float own_level = level + dither * bayer(get_global_id(0), get_global_id(1)) + 5e-7f;
  const bool above = luma(color) > color.w * own_level;  // the colour comes multiplied by its alpha
  result[own_pixel(columns)] = (float4)((float3)(above != (bool)invert ? color.w : 0.0f), color.w);
}
