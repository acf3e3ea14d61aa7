#version 330 core
// Hands a vertex on in the camera's axes, with all of its light that changes slowly across the surface.
#include "camera.glsl"

in vec3 position, normal;
in vec4 color, neighbours;
uniform float metal;

out vec3 sight, facing;
out vec3 mirror;  // how much of the studio's light comes back
out vec3 soft;    // the light that is not the studio's mirror image

void main() {
  sight = normalize(position - camera_eye.xyz) * camera_axes;
  facing = normal * camera_axes;
  vec3 paint = color.rgb;
  float head_on = clamp(-dot(sight, facing), 0, 1), open = 1 - neighbours.a;

  // Metal tints what it mirrors, and wax mirrors little. At a glancing angle, both mirror everything.
  float fresnel = pow(1 - head_on, 4);
  vec3 tarnish = 1 + 0.25 * (1 - head_on) * cos(7 * head_on + vec3(1.8, 3.2, 4.6));
  vec3 tint = mix(mix(vec3(0.1), paint * tarnish, metal), vec3(1), fresnel);
  mirror = tint * (0.4 + 0.6 * open);

  // The lamp lights the side of wax that faces it, and comes out of the other, deeper in colour.
  float lit = 0.5 + 0.5 * dot(facing, vec3(-0.5, 0.7, 0.5));
  float through = 0.5 + 0.5 * dot(facing, vec3(0.45, -0.75, 0.48));
  vec3 soaked = paint * (0.13 * lit * lit * open + paint * (0.03 + 1.6 * pow(through, 5) * (0.2 + open)));
  soft = (1 - 0.97 * metal) * (1 - fresnel) * soaked + 0.15 * (tint + 0.3 * paint) * neighbours.rgb;
  gl_Position = camera * vec4(position, 1);
}
