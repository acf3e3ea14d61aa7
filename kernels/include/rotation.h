// Rotations. Angles are in radians, and anticlockwise as seen from the tip of the axis.
#pragma once

float2 rotate_2d(float2 p, float angle) {
  return cos(angle) * p + sin(angle) * (float2)(-p.y, p.x);
}

// A rotation is a quaternion of length 1, with its real part in w. `axis` has length 1 too.
float4 quaternion(float3 axis, float angle) {
  return (float4)(sin(angle / 2) * axis, cos(angle / 2));
}

float3 rotate_by(float3 p, float4 q) {
  return p + 2 * cross(q.xyz, cross(q.xyz, p) + q.w * p);
}

float3 rotate_about(float3 p, float3 axis, float angle) {
  return rotate_by(p, quaternion(axis, angle));
}

// The rotation `first`, and then `second`.
float4 quaternion_product(float4 second, float4 first) {
  return (float4)(second.w * first.xyz + first.w * second.xyz + cross(second.xyz, first.xyz),
                  second.w * first.w - dot(second.xyz, first.xyz));
}

float4 quaternion_inverse(float4 q) {
  return (float4)(-q.xyz, q.w);
}
