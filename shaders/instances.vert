#version 330 core
// One corner of one shape of `show instances`, turned so that its z axis points `toward`.
#include "camera.glsl"

in vec3 corner;  // from -0.5 to 0.5
in vec3 corner_normal;
in vec3 position;
in vec3 toward;
in float size;
in vec4 color;

out vec3 place;
out vec3 facing;
out vec4 tint;
out vec2 uv;

void main() {
  vec3 forward = dot(toward, toward) > 0 ? normalize(toward) : vec3(0, 0, 1);
  // Its top is as near to up as may be: y, or in a flat view, out of the picture.
  vec3 up = camera_eye.w > 0 || abs(forward.z) > 0.999 ? vec3(0, 1, 0) : vec3(0, 0, 1);
  vec3 side = cross(up, forward);
  side = dot(side, side) > 1e-12 ? normalize(side) : vec3(1, 0, 0);
  mat3 turn = mat3(side, cross(forward, side), forward);

  place = position + size * (turn * corner);
  facing = turn * corner_normal;
  tint = color;
  uv = corner.xy + 0.5;
  gl_Position = is_finite(place) ? camera * vec4(place, 1) : NOWHERE;
}
