#version 330 core
// Silk brocade. In the ground the warp lies on top, and in the figures the weft does. A thread shines like a hair, in
// a band across its length, so ground and figures catch the light in turn as the cloth moves.
#include "studio.glsl"

in vec3 to_eye, facing, thread;
in vec3 shading;  // the lamp's share, the depth of the fold, and the torn neighbours
in vec2 uv;
uniform vec3 dye, trim;  // parameters of the scene
uniform float repeats, sheen;
out vec4 result;

// From 1 down to -1 and back as t goes up by 1: nearly a cosine, and much cheaper.
vec2 wave(vec2 t) {
  vec2 ramp = abs(2 * fract(t) - 1);
  return ramp * ramp * (6 - 4 * ramp) - 1;
}

// How much of a pixel lies where `depth` is above 0.
float inside(float depth, float pixel) { return clamp(0.5 + depth / pixel, 0, 1); }

// A border with a row of beads, and within it a trellis with a flower in each opening.
float figure(float pixel) {
  vec2 from_middle = abs(uv - 0.5);
  float from_edge = 0.5 - max(from_middle.x, from_middle.y);
  vec2 bead = vec2((fract(48 * min(from_middle.x, from_middle.y)) - 0.5) / 48, from_edge - 0.031);
  float border = inside(min(0.015 - abs(bead.y), length(bead) - 0.0065), pixel) +
                 inside(0.0018 - abs(abs(bead.y) - 0.023), pixel);

  vec2 tile = (uv - 0.5) * repeats / 0.87, cell = abs(fract(tile) - 0.5);
  vec2 petal = vec2(max(cell.x, cell.y), min(cell.x, cell.y));
  float trellis = 0.008 - abs(length(petal - vec2(0.23, 0)) - 0.255);
  float leaf = 0.2 - length(petal - vec2(0.17, -0.145)), bud = 0.035 - abs(petal.x - 0.11) - abs(petal.y - 0.11);
  float flower = max(max(trellis, leaf), max(bud, cell.x + cell.y - 0.92));
  return border + inside(min(flower * 0.87 / repeats, from_edge - 0.065), pixel);
}

// Threads along `fibre` send light from `to_light` to the eye where the half vector is square to them.
float shine(vec3 to_light, vec3 eye, vec3 normal, vec3 fibre) {
  vec3 middle = normalize(to_light + eye);
  float along = dot(middle, fibre), up = dot(middle, normal);
  float spread = 1 + 40 * along * along + 7 * (1 - up * up);
  return 1 / (spread * spread);
}

void main() {
  vec2 footprint = fwidth(uv);
  float pixel = max(footprint.x, footprint.y) + 1e-6;

  // Threads pass over and under each other, and some are thicker. Both fade where they are finer than a pixel.
  vec2 threads = wave(uv * 420), slubs = wave(uv * 171 + 0.6 * wave(uv * 37.3));
  float weave = threads.x * threads.y * clamp(1.6 - 2000 * pixel, 0, 1);
  float grain = 1 + 0.3 * weave + 0.07 * (slubs.x + 0.5 * slubs.y) * clamp(1.5 - 400 * pixel, 0, 1);
  // Beside a tear, the threads end at different lengths.
  if (shading.z > 0.5 + 0.2 * (slubs.x + slubs.y) + 0.09 * threads.x) discard;

  // The mesh's triangles are wound so that `facing` points out of the front.
  float seen_side = gl_FrontFacing ? 1 : -1;
  vec3 eye = normalize(to_eye), normal = seen_side * facing * inversesqrt(dot(facing, facing) + 1e-12);
  float figured = figure(pixel);
  vec3 fibre = mix(cross(normal, thread), thread, figured);
  vec3 paint = grain * mix(dye, 0.7 * trim, figured);
  vec3 gloss = sheen * grain * mix(2 * dye + 0.35 * sqrt(dye) + 0.12 * trim + 0.02, 2 * trim, figured);

  float open = clamp(0.85 - 1.7 * seen_side * shading.y, 0.15, 1.1);
  float lamp = dot(normal, TO_LAMP), window = max(dot(normal, TO_WINDOW), 0), grazing = 1 - abs(dot(normal, eye));
  vec3 light = LAMP * shading.x * max(lamp, 0) * (0.3 * paint + gloss * shine(TO_LAMP, eye, normal, fibre));
  light += WINDOW * open * window * (0.6 * paint + 1.5 * gloss * shine(TO_WINDOW, eye, normal, fibre));
  // The room's light, the glint of the nap, and the lamp's light through the cloth.
  light += open * ((0.07 + 0.03 * normal.y) * paint + 0.25 * grazing * grazing * grazing * gloss);
  light += LAMP * (0.15 + 0.85 * shading.x) * max(-lamp, 0) * 0.22 * dye;
  result = vec4(light, 1);
}
