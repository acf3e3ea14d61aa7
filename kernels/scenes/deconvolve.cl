// Undoes a Gaussian blur by Richardson-Lucy deconvolution.
// Each turn blurs the estimate, divides what was observed by that, and blurs the ratio back into the estimate.
// The still life is sharp, so it is blurred first. Your own pictures are taken as they are.

//@ param file picture opens=.png,.jpg,.jpeg "A PNG or JPEG. With none, our still life"
//@ param float sigma = 2 range=0..20 label="Width" "The standard deviation of the blur to undo, in pixels"
//@ param int iterations = 40 cpu=12 range=0..1000 "More turns give more detail, and more noise and ringing"
//@ param float split = 0 range=0..1 label="Before | after" "How much of the width shows the picture before. Or hold the button in the picture"
//@ buffer float4 photo[] from=premultiplied(picture)
//@ buffer float weights[81]
//@ buffer float4 observed[photo.width, photo.height]
//@ buffer float4 halfway[photo.width, photo.height]
//@ buffer float4 ratio[photo.width, photo.height]
//@ buffer float4 result[photo.width, photo.height]
//@ buffer float2 divider[1]
//@ repeat 1 cached
//@   run weigh
//@   run blur_across(from=photo, to=halfway, columns=photo.width, rows=photo.height) if=!picture cost=120
//@   run blur_down(from=halfway, to=observed, columns=photo.width, rows=photo.height) if=!picture cost=120
//@   run copy(from=photo, to=observed, columns=photo.width) if=picture
//@   run copy(from=observed, to=result, columns=photo.width)
//@   repeat iterations
//@     run blur_across(from=result, to=halfway, columns=photo.width, rows=photo.height) cost=120
//@     run divide(columns=photo.width, rows=photo.height)
//@     run blur_across(from=ratio, to=halfway, columns=photo.width, rows=photo.height) cost=120
//@     run correct(columns=photo.width, rows=photo.height) rate="pixel iterations",len(photo)
//@   end
//@   run restore_alpha(columns=photo.width)
//@ end
//@ run move_divider cached
//@ run before_after(before=observed, columns=photo.width, rows=photo.height)
//@ show screen size=photo.width,photo.height alpha

//@ check with sigma=1.3 iterations=5 resolution=67x41
//@ check with sigma=0.7 iterations=2 resolution=19x11 sanitize
//@ check result against="checks/gaussian.cl"

#include "before_after.h"
#include "gaussian.h"

kernel void copy(global float4* to, global const float4* from, int columns) {
  to[own_pixel(columns)] = from[own_pixel(columns)];
}

// This and the next kernel finish a blur and use it at once, which saves a trip through memory.
kernel void divide(global float4* ratio, global const float4* observed, global const float4* halfway,
                   global const float* weights, float sigma, int columns, int rows) {
  const float4 expected = blurred(halfway, (int2)(0, 1), weights, sigma, columns, rows);
  ratio[own_pixel(columns)] = observed[own_pixel(columns)] / max(expected, 1e-12f);
}

kernel void correct(global float4* result, global const float4* halfway, global const float* weights, float sigma,
                    int columns, int rows) {
  result[own_pixel(columns)] *= blurred(halfway, (int2)(0, 1), weights, sigma, columns, rows);
}

// Alpha rings as the colours do. Dividing by it cancels the ringing that a clear surround would cause in them.
kernel void restore_alpha(global float4* result, global const float4* observed, int columns) {
  const size_t i = own_pixel(columns);
  result[i] *= observed[i].w / max(result[i].w, 1e-12f);
}
