#version 330 core
// The studio that the liquid mirrors: coloured walls, a bright horizon and three lamps. It turns with the camera, so
// that x is to the picture's right, y up and z out of it.

in vec3 sight, facing, mirror, soft;
uniform vec3 room;
out vec4 result;

const float SHARPNESS = 14;

// An upright rectangle, which is brightest at the top.
float lamp(vec3 direction, vec3 middle, vec2 extent) {
  vec3 ahead = normalize(middle), right = normalize(cross(vec3(0, 1, 0), ahead));
  vec2 across = vec2(dot(direction, right), dot(direction, cross(ahead, right)));
  vec2 inside = clamp((extent * dot(direction, ahead) - abs(across)) * SHARPNESS, 0, 1);
  float height = 0.6 + 0.5 * across.y / extent.y;
  return inside.x * inside.y * height * height;
}

void main() {
  vec3 d = sight - 2 * min(dot(sight, facing), 0) / dot(facing, facing) * facing;
  float height = d.y + 0.3 * d.x * d.z + 0.15, low = 1 - min(abs(height), 1);
  float front = 0.62 + 0.36 * d.z - 0.16 * d.z * d.z;
  vec3 sky = vec3(0.16, 0.12, 0.11) + vec3(1.9, 1.65, 1.4) * (low * low) * (low * low);
  vec3 ground = vec3(1.1, 0.75, 0.6) * height * height * (1 - low);
  vec3 walls = 0.6 * room * room + front * mix(ground, sky, clamp(height * SHARPNESS, 0, 1));
  vec3 lamps = vec3(6, 5.6, 5) * lamp(d, vec3(-0.55, 0.75, 0.45), vec2(0.7, 0.42)) +
               vec3(3, 4.2, 6.5) * lamp(d, vec3(0.9, 0.35, 0.1), vec2(0.18, 0.8)) +
               vec3(5, 2.2, 1.4) * lamp(d, vec3(-0.9, -0.3, -0.1), vec2(0.15, 0.7));
  // A clear coat keeps the lamps' images from taking all of the metal's colour.
  result = vec4(soft + mirror * walls + (mirror + 0.03) * lamps, 1);
}
