#version 330 core
// The steps of the glow's pyramid, as in kernels/std/tone_map.cl. One filtered tap averages four texels.

uniform sampler2D from;
uniform int stage;  // 0: to a quarter of the size, 1: to half, 2: blend into the next finer level
out vec4 result;

vec3 tap(vec2 position) { return texture(from, position / textureSize(from, 0)).rgb; }

vec3 four_taps(vec2 center, float reach) {
  return 0.25 * (tap(center - reach) + tap(center + reach) + tap(center + vec2(reach, -reach)) +
                 tap(center - vec2(reach, -reach)));
}

void main() {
  if (stage == 0) result = vec4(four_taps(4 * gl_FragCoord.xy, 1), 1);
  if (stage == 1) result = vec4(four_taps(2 * gl_FragCoord.xy, 0.75), 1);
  if (stage == 2) result = vec4(tap(gl_FragCoord.xy / 2), 0.7);
}
