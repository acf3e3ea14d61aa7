// Rays from the orbit camera, for scenes that trace their picture.
#pragma once

typedef struct {
  float3 origin, direction;
} Ray;

float3 unit_vector(float3 v) {
  return v * (1 / sqrt(v.x * v.x + v.y * v.y + v.z * v.z));
}

// The ray through `position`, which is in pixels from the top left of the whole picture.
Ray camera_ray(float16 camera_inverse, float2 position, int2 canvas) {
  const float2 clip = position * ((float2)(2, -2) / convert_float2(canvas)) + (float2)(-1, 1);
  // The eye is the point that the projection sends to infinity along z, and z = 1 is infinitely far away.
  const float3 eye = camera_inverse.s89a / camera_inverse.sb;
  const float4 far =
      clip.x * camera_inverse.s0123 + clip.y * camera_inverse.s4567 + camera_inverse.s89ab + camera_inverse.scdef;
  return (Ray){eye, unit_vector(far.xyz - eye * far.w)};
}

// The angle that one pixel spans at the centre of the picture.
float pixel_angle(float16 camera_inverse, int2 canvas) {
  const float3 up = camera_inverse.s456;
  return 2 * sqrt(up.x * up.x + up.y * up.y + up.z * up.z) / canvas.y;
}
