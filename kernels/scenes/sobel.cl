// Finds edges with the Sobel or Scharr operator.
// The strongest edge is drawn white, and no pixel can know it alone: a reduction, std.max, runs in between.

//@ param file picture opens=.png,.jpg,.jpeg "A PNG or JPEG. With none, our still life"
//@ param choice stencil choices=sobel,scharr "Scharr's weights treat all directions more nearly alike"
//@ param float gain = 1 range=1..20 log "Brightens faint edges"
//@ param bool directions = false "Colour each edge by the way it faces"
//@ param float split = 0 range=0..1 label="Before | after" "How much of the width shows the picture before. Or hold the button in the picture"
//@ buffer float4 photo[] from=premultiplied(picture)
//@ buffer float2 gradient[photo.width, photo.height]
//@ buffer float strength[photo.width, photo.height]
//@ buffer float strongest[1]
//@ buffer float4 result[photo.width, photo.height]
//@ buffer float2 divider[1]
//@ run differentiate(columns=photo.width, rows=photo.height) cached rate="pixels",len(photo)
//@ run std.max(values=strength, result=strongest) cached
//@ run scale_edges(columns=photo.width) cached
//@ run move_divider cached
//@ run before_after(before=photo, columns=photo.width, rows=photo.height)
//@ show screen size=photo.width,photo.height alpha

//@ check with stencil=scharr gain=3 resolution=131x67
//@ check with resolution=37x11 sanitize
//@ check result against="checks/filters.cl"

#include "before_after.h"
#include "filter.h"

kernel void differentiate(global float2* gradient, global float* strength, global const float4* photo, int stencil,
                          int columns, int rows) {
  // A difference along one axis, smoothed along the other by 1 2 1 or by 3 10 3.
  const float side = stencil == 0 ? 1 : 3, middle = stencil == 0 ? 2 : 10;
  float2 sum = 0;
#pragma unroll
  for (int i = -1; i <= 1; ++i) {
    const float4 across = photo[nearby_pixel(1, i, columns, rows)] - photo[nearby_pixel(-1, i, columns, rows)];
    const float4 down = photo[nearby_pixel(i, 1, columns, rows)] - photo[nearby_pixel(i, -1, columns, rows)];
    sum += (i == 0 ? middle : side) * (float2)(luma(across), luma(down));
  }
  gradient[own_pixel(columns)] = sum;
  strength[own_pixel(columns)] = sqrt(sum.x * sum.x + sum.y * sum.y);
}

kernel void scale_edges(global float4* result, global const float2* gradient, global const float* strength,
                        global const float* strongest, global const float4* photo, float gain, int directions,
                        int columns) {
  const size_t i = own_pixel(columns);
  float3 color = 0;
  if (strength[i] > 0) {
    const float2 facing = gradient[i] / strength[i];
    const float3 hue = 0.6f + 0.4f * (facing.x * (float3)(1, -0.5f, -0.5f) + facing.y * (float3)(0, 0.866f, -0.866f));
    color = fmin(gain * strength[i] / *strongest, 1.0f) * (directions ? hue : (float3)1);
  }
  result[i] = photo[i].w * (float4)(color, 1);
}
