#version 330 core
// The surface of a mesh or an instance.
#include "lighting.glsl"

in vec3 place;
in vec3 facing;
in vec4 tint;
out vec4 result;  // light, before the tone map, and how much it covers

void main() { result = vec4(studio_light(tint.rgb, place, visible_normal(place, facing)), 1); }
