#version 330 core
// One vertex of the ball.
#include "camera.glsl"

in vec4 position;  // w is the lamp's share

out vec3 place;
out float lit;

void main() {
  place = position.xyz;
  lit = position.w;
  gl_Position = camera * vec4(place, 1);
}
