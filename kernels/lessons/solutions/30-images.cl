// Images and samplers, solved.
// The sampler mirrors and blends. It wants fractions of the image, in which a pixel's centre is half a pixel in.

//@ param int columns = 96 range=1..512 log "The glass's width, in pixels"
//@ param int rows = 240 range=1..1024 log "Its height"
//@ param int petals = 8 range=1..24 "Pairs of copies round the centre"
//@ buffer image glass[columns, rows]
//@ buffer float2 places[width, height]
//@ buffer float light[width, height]
//@ setup glaze over=columns,rows group=32,1
//@ run aim group=32,1 cached
//@ run draw
//@ show screen size=800,450

//@ explain columns=5 rows=9 petals=3 resolution=8x4
//@ check with columns=23 rows=41 petals=5 seed=1 resolution=61x37
//@ check with columns=5 rows=9 petals=3 resolution=8x4 sanitize
//@ check with columns=16 rows=7 petals=2 seed=3 resolution=31x43
//@ check cost draw flops=512 "Leave the mirroring and the blending to the sampler: work out one place, and read once"

#include "lesson_rose.h"  // has the kernels `glaze` and `aim`

constant sampler_t sampler =
    CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_MIRRORED_REPEAT | CLK_FILTER_LINEAR;

float4 glass_at(read_only image2d_t glass, float2 place) {
  const float2 size = convert_float2(get_image_dim(glass));
  return read_imagef(glass, sampler, (place + 0.5f) / size);
}

kernel void draw(global float4* screen, read_only image2d_t glass,
                 global const float2* places, global const float* light,
                 int2 resolution, float time) {
  const int i = get_global_id(1) * resolution.x + get_global_id(0);
  const float4 color = glass_at(glass, places[i] + (float2)(0, 10 * time));
  screen[i] = (float4)(light[i] * color.xyz, 1);
}
