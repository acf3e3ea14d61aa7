#version 330 core
// A sprite as a soft light, which fades to nothing at its edge.

in vec4 tint;
in vec2 uv;
flat in float coverage;
out vec4 result;

void main() {
  float square = dot(uv, uv), inside = max(1 - square, 0);
  result = vec4(tint.rgb, coverage * inside * inside / (1 + 12 * square));
}
