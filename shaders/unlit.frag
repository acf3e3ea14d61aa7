#version 330 core
// A surface that shines with its own colour.

in vec4 tint;
out vec4 result;

void main() { result = vec4(tint.rgb, 1); }
