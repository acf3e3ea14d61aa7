// Draws points the plain way: three atomic additions each.
#pragma once

// Returns whether the point is in the picture.
bool find_pixel(float3 point, float16 camera, int2 resolution, int2* pixel) {
  const float4 clip = point.x * camera.s0123 + point.y * camera.s4567 + point.z * camera.s89ab + camera.scdef;
  const float2 at = (0.5f + (float2)(0.5f, -0.5f) * clip.xy / clip.w) * convert_float2(resolution);
  *pixel = convert_int2_sat(at);
  return clip.w > 0 && at.x >= 0 && at.y >= 0 && at.x < resolution.x && at.y < resolution.y;
}

void add_bytes(global uint4* sum, float3 bytes) {
  global uint* channels = (global uint*)sum;
  atomic_add(channels, (uint)round(bytes.x));
  atomic_add(channels + 1, (uint)round(bytes.y));
  atomic_add(channels + 2, (uint)round(bytes.z));
}

// `sums` has a uint4 for each pixel.
void add_to_pixel(global uint4* sums, float3 point, float3 bytes, float16 camera, int2 resolution) {
  int2 pixel;
  if (find_pixel(point, camera, resolution, &pixel)) add_bytes(sums + pixel.y * resolution.x + pixel.x, bytes);
}

// From `low` at 0, by way of `middle`, to `high` at 1.
float3 ramp(float t, float3 low, float3 middle, float3 high) {
  return t < 0.5f ? mix(low, middle, 2 * t) : mix(middle, high, 2 * t - 1);
}

// All the points together give a fixed amount of light, but no one of them more than 8.
kernel void expose(global float4* screen, global const uint4* totals, int2 resolution, int count, float brightness) {
  const int i = get_global_id(1) * resolution.x + get_global_id(0);
  const float light = fmin(brightness * resolution.y * resolution.y / count, 8);
  screen[i] = (float4)(convert_float3(totals[i].xyz) / 255 * light, 1);
}

// Two random pictures are compared by regions, not pixels, so that the noise is the same at any resolution.
// The first pixel of a region (xy), and that past its last (zw).
int4 region_bounds(int region, int2 regions, int2 resolution) {
  const int2 place = (int2)(region % regions.x, region / regions.x);
  return (int4)(place * resolution / regions, (place + 1) * resolution / regions);
}

int region_of(int2 pixel, int2 regions, int2 resolution) {
  const int2 place = ((pixel + 1) * regions - 1) / resolution;
  return place.y * regions.x + place.x;
}
