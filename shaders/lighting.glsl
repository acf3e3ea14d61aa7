// A studio that turns with the camera, so that no side of a thing is ever dark: a warm lamp above and to the
// left, a cool sky, and a rim of light along the edges. For fragment shaders.
#pragma once

#include "camera.glsl"

// The normal of the side that is seen. Where `facing` is 0, it is that of the flat triangle.
vec3 visible_normal(vec3 place, vec3 facing) {
  vec3 face = cross(dFdx(place), dFdy(place));
  face *= sign(dot(face, camera_eye.xyz - place * camera_eye.w));
  if (!(dot(facing, facing) > 0)) facing = face;
  return dot(facing, face) < 0 ? -normalize(facing) : normalize(facing);
}

vec3 studio_light(vec3 albedo, vec3 place, vec3 normal) {
  vec3 to_eye = direction_to_eye(place);
  vec3 to_lamp = camera_axes * vec3(-0.46, 0.66, 0.59);
  const vec3 lamp = vec3(0.86, 0.80, 0.70);
  vec3 sky = mix(vec3(0.07, 0.06, 0.06), vec3(0.20, 0.24, 0.32), 0.5 + 0.5 * dot(normal, camera_axes[1]));

  float miss = 1 - dot(normal, normalize(to_lamp + to_eye));
  float highlight = 0.55 / (1 + 4000 * miss * miss);
  float grazing = 1 - abs(dot(normal, to_eye));
  float lit = max(dot(normal, to_lamp), 0);
  return albedo * (sky + lamp * lit) + lamp * highlight * lit + sky * grazing * grazing * grazing * grazing;
}
