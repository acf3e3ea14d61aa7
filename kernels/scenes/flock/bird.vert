#version 330 core
// One corner of a bird: a dart, made wide and short, that banks, and whose tips beat as wings.
#include "camera.glsl"

in vec3 corner;
in vec4 position;  // w is its number
in vec4 toward;    // w is how far it banks
uniform int count;
uniform float time;
uniform vec3 plumage, zenith, afterglow;

flat out vec3 light;

void main() {
  vec3 forward = normalize(toward.xyz + 1e-6), level = normalize(vec3(forward.z, 0, -forward.x) + 1e-9);
  vec3 side = cos(toward.w) * level - sin(toward.w) * cross(forward, level), up = cross(forward, side);

  // More birds are smaller ones, so that the flock hides about as much of the sky.
  bool is_falcon = position.w < 0;
  float span = is_falcon ? 0.26 : 2.7 * pow(count + 2000.0, -0.385);
  float beat = sin((is_falcon ? 9 : 24) * time + 6.283 * fract(0.618 * mod(position.w, 1024)));
  bool is_tip = corner.x != 0;
  vec3 shape = is_tip ? vec3(1.25 * corner.x, 0.1 + 0.3 * beat, -0.25) : 0.38 * corner;
  vec3 place = position.xyz + span * (mat3(side, up, forward) * shape);

  // Against the sky it is a silhouette, which the haze lifts a little with distance.
  float haze = is_falcon ? 0 : smoothstep(5, 16, distance(place, camera_eye.xyz));
  light = plumage * (1 + 0.6 * toward.w) + 0.07 * haze * (zenith + 0.2 * afterglow);
  gl_Position = camera * vec4(place, 1);
}
