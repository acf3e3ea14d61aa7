#version 330 core
// OpenGL's own lines are one pixel wide, so each segment of `show lines` is a rectangle. This places one corner.
// Any attribute's value at the far end has its name with `_end`.
#include "camera.glsl"

in vec2 corner;  // -0.5 or 0.5: along the segment, and across it
in vec3 position, position_end;
in vec4 color, color_end;
in float width, width_end;

out vec3 place;
out vec4 tint;
noperspective out vec2 uv;  // in pixels from the segment's middle: along it, and across
noperspective out vec2 extent;  // half its length and half its width

// An end that is behind the camera moves along the segment to the near plane.
vec4 in_front(vec4 end, vec4 other) {
  float depth = end.z + end.w;
  return depth < 0 ? mix(end, other, depth / (depth - other.z - other.w)) : end;
}

void main() {
  vec4 from = camera * vec4(position, 1), to = camera * vec4(position_end, 1);
  bool is_seen = is_finite(position + position_end) && max(from.z + from.w, to.z + to.w) > 0;
  vec4 a = in_front(from, to), b = in_front(to, from);
  vec2 pixels = (b.xy / b.w - a.xy / a.w) * canvas / 2;
  vec2 along = dot(pixels, pixels) > 0 ? normalize(pixels) : vec2(1, 0);

  bool is_end = corner.x > 0;
  place = is_end ? position_end : position;
  tint = is_end ? color_end : color;
  extent = vec2(length(pixels), is_end ? width_end : width) / 2;
  vec2 margin = 2 * corner * (max(extent.y, 0.5) + 1);  // room for a round end and a soft edge
  uv = vec2(2 * corner.x * extent.x, 0) + margin;

  vec4 clip = is_end ? b : a;
  clip.xy += (margin.x * along + margin.y * vec2(-along.y, along.x)) * 2 / canvas * clip.w;
  gl_Position = is_seen ? clip : NOWHERE;
}
