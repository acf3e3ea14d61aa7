#version 330 core
// One particle, straight from the buffers that the kernels wrote.

layout(location = 0) in vec3 position;
layout(location = 1) in vec4 color;
uniform mat4 to_clip;
uniform vec3 light;
flat out vec3 added;

void main() {
  gl_Position = to_clip * vec4(position, 1);
  gl_Position.y = -gl_Position.y;  // our textures keep the top row first
  added = light * clamp(color.rgb, 0, 1);
}
