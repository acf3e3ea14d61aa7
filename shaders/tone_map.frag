#version 330 core
// From light to display values, as in kernels/std/tone_map.cl.

uniform sampler2D light;
uniform sampler2D glow;
uniform float exposure;
uniform float bloom;
uniform int curve;
out vec4 result;

const int FILMIC = 1, CLAMP_KEEPING_HUE = 2;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  vec3 shade = texelFetch(light, pixel, 0).rgb;
  if (bloom > 0) shade += bloom * texture(glow, gl_FragCoord.xy / 4 / textureSize(glow, 0)).rgb;
  shade = min(exposure * shade, 1e6);

  float rounding = 0.5;
  if (curve == CLAMP_KEEPING_HUE) shade /= max(1, max(shade.r, max(shade.g, shade.b)));
  if (curve == FILMIC) {
    shade += 0.012 * (shade.r + shade.g + shade.b);
    shade = sqrt(shade * (2.51 * shade + 0.03) / (shade * (2.43 * shade + 0.59) + 0.14));
    rounding = 0.125 + 0.5 * ((pixel.x ^ pixel.y) & 1) + 0.25 * (pixel.y & 1);
  }
  result = vec4(floor(min(shade, 1) * 255 + rounding) / 255, 1);
}
