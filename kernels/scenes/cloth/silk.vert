#version 330 core
// One particle of the cloth. `weft` and `shade` are buffers of the scene, which are found by their names.
#include "camera.glsl"

in vec3 position, normal, weft, shade;
uniform int side;

out vec3 to_eye, facing, thread, shading;
out vec2 uv;

void main() {
  to_eye = direction_to_eye(position);
  facing = normal;
  thread = weft;
  shading = shade;
  uv = vec2(gl_VertexID % side, gl_VertexID / side) / (side - 1);
  gl_Position = camera * vec4(position, 1);
}
