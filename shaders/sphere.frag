#version 330 core
// Makes a sprite's flat square look like a ball, and gives it a ball's depth.
#include "lighting.glsl"

in vec3 place;
in vec4 tint;
in vec2 uv;
flat in float radius;
flat in float radius_in_pixels;
flat in float coverage;
out vec4 result;

void main() {
  float edge = min((1 - length(uv)) * radius_in_pixels + 0.5, 1);
  if (edge <= 0) discard;
  float height = sqrt(max(1 - dot(uv, uv), 0));
  vec3 surface = place + radius * height * camera_axes[2];
  vec4 clip = camera * vec4(surface, 1);
  gl_FragDepth = 0.5 + 0.5 * clip.z / clip.w;
  result = vec4(studio_light(tint.rgb, surface, camera_axes * normalize(vec3(uv, height))), edge * coverage);
}
