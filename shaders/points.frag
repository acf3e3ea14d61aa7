#version 330 core
// Blending adds each point's light to its pixel.

flat in vec3 added;
out vec4 result;

void main() { result = vec4(added, 0); }
