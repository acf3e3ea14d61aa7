#version 330 core
// A segment that adds its light. Its ends are square, so that those of a trail do not overlap.

in vec4 tint;
noperspective in vec2 uv;
noperspective in vec2 extent;
out vec4 result;

void main() {
  // The share of a pixel that lies inside, along each axis.
  vec2 inside = max(min(uv + 0.5, extent) - max(uv - 0.5, -extent), 0);
  result = vec4(tint.rgb, inside.x * inside.y);
}
