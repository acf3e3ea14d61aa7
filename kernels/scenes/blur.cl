// A Gaussian blur, done as one pass across and one pass down.
// Its kernels are in gaussian.h, which `deconvolve` uses too.

//@ param file picture opens=.png,.jpg,.jpeg "A PNG or JPEG. With none, our still life"
//@ param float sigma = 4 range=0..100 label="Width" "The standard deviation of the bell, in pixels"
//@ param float split = 0 range=0..1 label="Before | after" "How much of the width shows the picture before. Or hold the button in the picture"
//@ buffer float4 photo[] from=premultiplied(picture)
//@ buffer float weights[401]
//@ buffer float4 halfway[photo.width, photo.height]
//@ buffer float4 result[photo.width, photo.height]
//@ buffer float2 divider[1]
//@ run weigh cached
//@ run blur_across(from=photo, to=halfway, columns=photo.width, rows=photo.height) cached cost=600
//@ run blur_down(from=halfway, to=result, columns=photo.width, rows=photo.height) cached cost=600 rate="pixels",len(photo)
//@ run move_divider cached
//@ run before_after(before=photo, columns=photo.width, rows=photo.height)
//@ show screen size=photo.width,photo.height alpha

//@ check with sigma=3 resolution=67x41
//@ check with sigma=6 resolution=9x5
//@ check with sigma=1.3 resolution=37x11 split=0.4 sanitize
//@ check result against="checks/gaussian.cl"

#include "before_after.h"
#include "gaussian.h"
