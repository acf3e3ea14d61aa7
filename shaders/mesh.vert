#version 330 core
// One vertex of `show mesh`, straight from the buffers that the kernels wrote.
#include "camera.glsl"

in vec3 position;
in vec3 normal;
in vec4 color;
in vec2 grid;  // the width and height of the positions, if they have two dimensions

out vec3 place;
out vec3 facing;
out vec4 tint;
out vec2 uv;  // from 0 to 1 across a sheet

void main() {
  place = position;
  facing = normal;
  tint = color;
  int row_length = max(int(grid.x), 1);
  uv = vec2(gl_VertexID % row_length, gl_VertexID / row_length) / max(grid - 1, 1);
  // One corner cannot be moved out of sight, but a triangle with a corner at NaN is dropped.
  gl_Position = is_finite(position) ? camera * vec4(position, 1) : vec4(uintBitsToFloat(0x7FC00000u));
}
