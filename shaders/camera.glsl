// Where the scene is seen from. Any shader can `#include "camera.glsl"`.
#pragma once

uniform mat4 camera;       // from the scene to clip space
uniform mat3 camera_axes;  // the picture's right and up, and the direction out of it, in the scene
uniform vec4 camera_eye;   // a place; in a flat view w is 0, and it is a direction
uniform ivec2 canvas;

vec3 direction_to_eye(vec3 place) { return normalize(camera_eye.xyz - place * camera_eye.w); }

// Outside the picture, for an element that is not to be drawn.
const vec4 NOWHERE = vec4(2, 2, 2, 1);

// By its bits, since some compilers take it that isnan() never holds.
bool is_finite(vec3 v) { return all(lessThan(floatBitsToUint(v) & 0x7F800000u, uvec3(0x7F800000u))); }
