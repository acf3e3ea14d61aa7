#version 330 core
// A bird is so small that it has one colour.

flat in vec3 light;
out vec4 result;

void main() { result = vec4(light, 1); }
