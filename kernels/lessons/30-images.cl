// Images and samplers
//
// Chapter: Images, limits and meshes
//
// A buffer is a row of numbers. An image is a picture, which the device stores as it
// likes, so that pixels that are near in any direction are near in memory. There is no
// pointer to it: a kernel takes it as `read_only` or `write_only`, and calls
//
//   read_imagef(image, sampler, place)
//   write_imagef(image, pixel, color)
//
// On a GPU, reads go through the texture units, which can do some arithmetic for free.
// The sampler says which, as three flags joined by `|`:
//
// 1. Coordinates. With `CLK_NORMALIZED_COORDS_FALSE` a place is in pixels. With
//    `CLK_NORMALIZED_COORDS_TRUE` it runs from 0 to 1 across the image, and likewise
//    down.
// 2. What lies past the edge. `CLK_ADDRESS_CLAMP_TO_EDGE` drags the last pixel out,
//    `CLK_ADDRESS_REPEAT` lays copies side by side, and `CLK_ADDRESS_MIRRORED_REPEAT`
//    flips every other copy. These two need normalised coordinates.
// 3. What lies between pixels. `CLK_FILTER_NEAREST` takes one pixel.
//    `CLK_FILTER_LINEAR` blends the four whose centres are nearest.
//
// Figure: what is read beyond both ends of a row of three pixels.
//
//   clamp to edge | (a) (a) (a) [a] [b] [c] (c) (c) (c)
//   repeat        | (a) (b) (c) [a] [b] [c] (a) (b) (c)
//   mirrored      | (c) (b) (a) [a] [b] [c] (c) (b) (a)
//
// To a sampler, pixel 3 is a square that reaches from 3 to 4, and its centre is 3.5. A
// linear read at 3.0 gives half of pixel 2 and half of pixel 3.
//
// Your task: make a rose window of one small piece of glass. `glass_at` is given a
// place in pixels, where (3, 5) means the very centre of pixel (3, 5). Return the
// colour there, blended between pixels, with mirrored copies all round. The check
// counts your arithmetic, so leave both jobs to the sampler. It allows for a GPU's
// blend, whose weights have only 8 bits. Then lower `columns` and `rows` to see the
// filter at work.
//
// Hint: All three flags change. `get_image_dim(glass)` is the size, as an `int2`.
//
// Hint: If all is one colour or a fine noise, the place is still in pixels. If the
// picture looks right but fails, it is half a pixel out.
//
// Hint: Read at `(place + 0.5f) / convert_float2(get_image_dim(glass))`.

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
//@ check screen against="solutions/30-images.cl" tolerance=0.015
//@ check cost draw flops=512 "Leave the mirroring and the blending to the sampler: work out one place, and read once"

#include "lesson_rose.h"  // has the kernels `glaze` and `aim`

// TODO: choose the sampler, and give it the place in its own units.
constant sampler_t sampler =
    CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

float4 glass_at(read_only image2d_t glass, float2 place) {
  return read_imagef(glass, sampler, place);
}

kernel void draw(global float4* screen, read_only image2d_t glass,
                 global const float2* places, global const float* light,
                 int2 resolution, float time) {
  const int i = get_global_id(1) * resolution.x + get_global_id(0);
  const float4 color = glass_at(glass, places[i] + (float2)(0, 10 * time));
  screen[i] = (float4)(light[i] * color.xyz, 1);
}
