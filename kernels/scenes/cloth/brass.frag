#version 330 core
// Polished brass, which mirrors the lights, a pale floor, and the cloth above it.
#include "camera.glsl"
#include "studio.glsl"

in vec3 place;
in float lit;
uniform vec3 dye, wall;
out vec4 result;

float glare(vec3 ray, vec3 to_light) { return 1 / (1 + 45 * (1 - dot(ray, to_light))); }

void main() {
  vec3 normal = normalize(place), eye = direction_to_eye(place), ray = reflect(-eye, normal);
  vec3 room = wall / 2 + 0.015;
  room += vec3(0.16, 0.12, 0.1) * smoothstep(-1.1, -0.3, ray.y) * smoothstep(0.15, 0.4, -ray.y);
  room += 4 * WINDOW * glare(ray, TO_WINDOW);
  room += LAMP * (0.1 + 3 * lit) * glare(ray, TO_LAMP);
  room += 1.5 * LAMP * glare(ray, vec3(-0.64, -0.48, 0.6));  // where the lamp strikes the floor
  room = mix(room, 0.2 * dye, smoothstep(0, 0.7, normal.y + 0.4 * normal.x) * (1 - lit));
  float grazing = 1 - max(dot(normal, eye), 0);
  result = vec4(room * mix(vec3(0.95, 0.62, 0.22), vec3(0.9, 0.8, 0.6), grazing * grazing * grazing), 1);
}
