// The lights: a warm lamp, which casts the shadows of light.h, and a cool window on the other side.
#pragma once

const vec3 TO_LAMP = vec3(-0.36, 0.8, 0.48), LAMP = vec3(1.35, 1.2, 1);
const vec3 TO_WINDOW = vec3(0.8, 0, 0.6), WINDOW = vec3(0.2, 0.24, 0.34);
