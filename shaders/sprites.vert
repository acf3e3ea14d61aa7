#version 330 core
// One corner of the square that faces the camera at each element of `show sprites`.
#include "camera.glsl"

in vec2 corner;  // -0.5 or 0.5
in vec3 position;
in float size;
in vec4 color;

out vec3 place;
out vec4 tint;
out vec2 uv;  // from the middle, in radii
flat out float radius;
flat out float radius_in_pixels;
flat out float coverage;

void main() {
  vec4 center = camera * vec4(position, 1);
  float pixels_a_unit = (camera * vec4(camera_axes[1], 0)).y / center.w * canvas.y / 2;
  radius = size / 2;
  // One that is smaller than a pixel would flicker, so it is drawn larger and fainter.
  radius_in_pixels = max(radius * pixels_a_unit, 0.75);
  float shrunk = radius * pixels_a_unit / radius_in_pixels;
  coverage = shrunk * shrunk;

  vec2 pixels = 2 * corner * (radius_in_pixels + 0.5);
  uv = pixels / radius_in_pixels;
  place = position + camera_axes * vec3(pixels / pixels_a_unit, 0);
  tint = color;
  gl_Position = is_finite(place) && size > 0 ? camera * vec4(place, 1) : NOWHERE;
}
