#version 330 core
// A segment with round ends, so that those of a trail join. One that is thinner than a pixel is fainter instead.
#include "camera.glsl"

in vec4 tint;
noperspective in vec2 uv;
noperspective in vec2 extent;
out vec4 result;

void main() {
  float from_axis = length(vec2(max(abs(uv.x) - extent.x, 0), uv.y));
  float coverage = clamp(max(extent.y, 0.5) + 0.5 - from_axis, 0, 1) * min(2 * extent.y, 1);
  // The soft edge of an end would hide the start of the next segment.
  if (coverage <= 0 || (abs(uv.x) > extent.x + 0.25 && from_axis > extent.y - 0.25)) discard;
  // A little nearer along its middle, so that neither another's soft edge nor a mesh under it hides that.
  gl_FragDepth = gl_FragCoord.z - 0.005 * coverage * (1 - gl_FragCoord.z) * camera_eye.w;
  result = vec4(tint.rgb, coverage);
}
