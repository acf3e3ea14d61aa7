// Drains the colour from a picture, leaving its luma.
// The simplest filter there is: each work-item reads one pixel and writes one pixel.

//@ param file picture opens=.png,.jpg,.jpeg "A PNG or JPEG. With none, our still life"
//@ param float amount = 1 range=-1..1 "1 is grey, 0 changes nothing, and below 0 colours grow stronger"
//@ param float split = 0 range=0..1 label="Before | after" "How much of the width shows the picture before. Or hold the button in the picture"
//@ buffer float4 photo[] from=premultiplied(picture)
//@ buffer float4 result[photo.width, photo.height]
//@ buffer float2 divider[1]
//@ run desaturate(columns=photo.width) cached rate="pixels",len(photo)
//@ run move_divider cached
//@ run before_after(before=photo, columns=photo.width, rows=photo.height)
//@ show screen size=photo.width,photo.height alpha

//@ check with amount=-0.6 resolution=67x41
//@ check with resolution=37x11 mouse=9,5 sanitize
//@ check result against="checks/filters.cl"

#include "before_after.h"
#include "filter.h"

kernel void desaturate(global float4* result, global const float4* photo, float amount, int columns) {
  const float4 color = photo[own_pixel(columns)];
  result[own_pixel(columns)] = (float4)((1 - amount) * color.xyz + amount * luma(color), color.w);
}
