// From pixels to the plane, and where in its pixel each sample falls.
#pragma once

// Where sample n falls, from 0 to 1 across its pixel. Sample 0 is the centre; the rest follow the
// R2 sequence, which leaves no clumps however many are taken.
float2 sample_position(uint sample) {
  return convert_float2((0x80000000u + sample * (uint2)(0xC13FA9A9u, 0x91E10DA6u)) >> 8) * 0x1p-24f;
}

// From the centre of the picture to a position in it, in pixels along the plane's axes.
float2 plane_offset(float2 position, int2 canvas, float4 view_axes) {
  const float2 from_center = position - 0.5f * convert_float2(canvas);
  return view_axes.xy * from_center.x - view_axes.zw * from_center.y;
}
