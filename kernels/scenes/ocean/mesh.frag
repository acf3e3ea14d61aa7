#version 330 core
// The grid under the waves: dark water, ruled with lines that glow along the crests.
#include "lighting.glsl"

in vec3 place;
in vec3 facing;
in vec4 tint;  // w fades out towards the edge of the patch
in vec2 uv;
out vec4 result;

const float LINES = 96;

void main() {
  vec3 normal = visible_normal(place, facing);
  vec2 from_line = abs(fract(uv * LINES + 0.5) - 0.5), pixel = fwidth(uv * LINES);
  // Lines that crowd closer than a few pixels would shimmer, so they fade.
  vec2 ink = max(1 - from_line / pixel, 0) / (1 + 5 * pixel);
  vec3 water = 0.35 * studio_light(vec3(0.002, 0.012, 0.05) + 0.05 * tint.rgb, place, normal);
  result = vec4(water + max(ink.x, ink.y) * tint.rgb, tint.a);
}
