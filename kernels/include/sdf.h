// Signed distances: how far a point lies outside a shape, or below zero, inside it. The shapes stand at the
// origin; to move or turn one, do the opposite to the point. For a flat shape, pass z = 0.
#pragma once

float sdf_sphere(float3 p, float radius) {
  return length(p) - radius;
}

// `extent` runs from the centre to a corner. Subtract a little from the result to round the edges.
float sdf_box(float3 p, float3 extent) {
  const float3 beyond = fabs(p) - extent;
  return length(fmax(beyond, 0.0f)) + fmin(fmax(beyond.x, fmax(beyond.y, beyond.z)), 0.0f);
}

// A ring round the y axis.
float sdf_torus(float3 p, float ring_radius, float tube_radius) {
  return hypot(length(p.xz) - ring_radius, p.y) - tube_radius;
}

// All that is within `radius` of the segment from a to b.
float sdf_capsule(float3 p, float3 a, float3 b, float radius) {
  const float3 along = b - a;
  const float t = clamp(dot(p - a, along) / fmax(dot(along, along), FLT_MIN), 0.0f, 1.0f);
  return distance(p, a + t * along) - radius;
}

// Upright, from y = -half_height to half_height.
float sdf_cylinder(float3 p, float radius, float half_height) {
  const float2 beyond = (float2)(length(p.xz) - radius, fabs(p.y) - half_height);
  return length(fmax(beyond, 0.0f)) + fmin(fmax(beyond.x, beyond.y), 0.0f);
}

// min(a, b) joins two shapes. This does so with a fillet, wherever they are within `blend` of each other.
float smooth_union(float a, float b, float blend) {
  const float overlap = fmax(blend - fabs(a - b), 0.0f);
  return fmin(a, b) - overlap * overlap / fmax(4 * blend, FLT_MIN);
}

float smooth_intersection(float a, float b, float blend) {
  return -smooth_union(-a, -b, blend);
}

// The shape a, with b cut out of it.
float smooth_difference(float a, float b, float blend) {
  return smooth_intersection(a, -b, blend);
}
