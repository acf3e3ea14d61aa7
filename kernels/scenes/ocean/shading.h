// Follows a ray to the water, and works out the light there: the sky mirrored, the sun's glitter, and foam.
#pragma once

#include "grid.h"
#include "hash.h"

#define GRAVITY 9.81f
#define RIPPLE_SCALE 7.3f  // the ripples' patch is this much smaller; no whole number, so that repeats hide

typedef struct {
  float3 from, direction;
  float pixel_angle;
} Ray;

typedef struct {
  global const float* heights;
  global const float4* slopes;  // xy of the swell, and zw of the ripples
  global const float* foam;
  int side;
  float cells_a_metre, highest;
} Sea;

typedef struct {
  float3 to_sun, sunlight, horizon, zenith;
  float clouds;
} Sky;

// A fully grown sea has a significant height of 0.21 U^2 / g, and few crests rise further than that.
float highest_crest(float wind) {
  return 0.21f * wind * wind / GRAVITY;
}

float saturate(float x) {
  return x < 0 ? 0 : x > 1 ? 1 : x;
}

float3 unit(float3 v) {
  return v * native_rsqrt(dot(v, v));
}

Ray ray_through(float2 position, int2 canvas, float16 camera_inverse) {
  const float2 clip = (2 * position / convert_float2(canvas) - 1) * (float2)(1, -1);
  // The far plane is at infinity, so a point on it is a direction.
  const float4 middle = camera_inverse.s0123 * clip.x + camera_inverse.s4567 * clip.y + camera_inverse.scdef;
  const float4 near = middle - camera_inverse.s89ab, far = middle + camera_inverse.s89ab;
  return (Ray){near.xyz / near.w, unit(far.xyz), 2 * fast_length(camera_inverse.s456) / canvas.y};
}

Sky sky_with(float sun_degrees, float clouds) {
  const float angle = sun_degrees * (M_PI_F / 180), dusk = 1 - smoothstep(2.0f, 32.0f, sun_degrees);
  const float3 to_sun = (float3)(0.28f * cos(angle), sin(angle), -0.96f * cos(angle));
  const float overcast = saturate(3 * clouds - 2);
  const float3 sunlight = mix((float3)(1, 0.95f, 0.85f), (float3)(1, 0.26f, 0.02f), dusk);
  const float3 horizon = mix((float3)(0.30f, 0.45f, 0.65f), (float3)(0.34f, 0.11f, 0.045f), dusk);
  const float3 zenith = mix((float3)(0.025f, 0.10f, 0.36f), (float3)(0.004f, 0.032f, 0.085f), dusk);
  return (Sky){to_sun, sunlight * (1 - 0.9f * overcast), mix(horizon, (float3)(0.16f, 0.19f, 0.21f), overcast),
               mix(zenith, (float3)(0.03f, 0.04f, 0.055f), overcast), clouds};
}

// Without the sun's disc or clouds.
float3 sky_light(float3 direction, Sky sky) {
  const float low = 1 / (1 + 5 * direction.y), from_sun = 1 - dot(direction, sky.to_sun);
  const float glow = 0.45f * low * low / (1 + 14 * from_sun) + 1.2f / (1 + 500 * from_sun);
  return sky.zenith + (sky.horizon - sky.zenith) * low * low + sky.sunlight * glow;
}

float cloud_noise(float2 place) {
  const float2 corner = floor(place), t = place - corner, s = t * t * (3 - 2 * t);
  const uint cell = (uint)(int)corner.x + 7919u * (uint)(int)corner.y;
  return mix(mix(unit_float(hash(cell)), unit_float(hash(cell + 1)), s.x),
             mix(unit_float(hash(cell + 7919)), unit_float(hash(cell + 7920)), s.x), s.y);
}

float3 look_at_sky(float3 direction, Sky sky) {
  float2 place = direction.xz / (direction.y + 0.09f) * (float2)(0.7f, 1.1f);
  float density = 0;
  for (float weight = 0.5f; weight > 0.03f; weight *= 0.5f) {
    density += weight * cloud_noise(place);
    place = (float2)(1.7f * place.x + 1.2f * place.y, 1.7f * place.y - 1.2f * place.x) + 5;
  }
  const float thickness = saturate(2.4f * (density - 0.8f + 0.65f * sky.clouds));
  const float from_sun = 1 - dot(direction, sky.to_sun);
  const float3 clear = sky_light(direction, sky) + sky.sunlight * 30 * saturate(2 - from_sun / 6e-5f);
  const float3 cloud = 0.25f * sky.horizon + 0.5f * sky.zenith +
                       sky.sunlight * (1.05f - thickness) * (0.2f + sky.to_sun.y + 1.5f / (1 + 25 * from_sun));
  return mix(clear, cloud, saturate(2 * thickness) * saturate(9 * direction.y));
}

float2 place_on_grid(float3 point, Sea sea) {
  return point.xz * sea.cells_a_metre + sea.side / 2;
}

float height_above_water(Ray ray, float distance, Sea sea) {
  const float3 point = ray.from + distance * ray.direction;
  return point.y - sample_float(sea.heights, place_on_grid(point, sea), sea.side);
}

// Steps down through the layer that the waves fill, and homes in on the first crossing.
float distance_to_water(Ray ray, Sea sea) {
  const float stride = 2 * sea.highest / STEPS / -ray.direction.y;
  float dry = (ray.from.y - sea.highest) / -ray.direction.y, above = sea.highest, below = 0;
  for (int i = 0; i < STEPS; ++i) {
    below = height_above_water(ray, dry + stride, sea);
    if (below <= 0) break;
    dry += stride;
    above = below;
  }
  return below > 0 ? dry : dry + stride * above / (above - below);
}

float3 look_at_water(Ray ray, Sea sea, Sky sky) {
  const float distance = distance_to_water(ray, sea);
  const float3 point = ray.from + distance * ray.direction;
  const float2 place = place_on_grid(point, sea);

  // Waves smaller than a pixel would flicker. They fade out, and roughen the surface instead.
  const float cells_in_pixel = distance * ray.pixel_angle * sea.cells_a_metre * native_rsqrt(-ray.direction.y);
  const float swell_seen = 1 / (1 + 0.05f * cells_in_pixel), ripples_seen = 1 / (1 + 1.5f * cells_in_pixel);
  const float2 ripples = sample_float4(sea.slopes, place * RIPPLE_SCALE, sea.side).zw;
  const float2 slope = swell_seen * sample_float4(sea.slopes, place, sea.side).xy + ripples_seen * ripples;
  const float roughness = 0.0012f + 0.006f * (1 - ripples_seen) + 0.03f * (1 - swell_seen);
  // Of those, we see more of the faces that lean towards us.
  const float3 normal = unit((float3)(-slope.x, 1, -slope.y) - ray.direction * (0.03f + 3 * roughness));

  const float facing = saturate(-dot(normal, ray.direction)), grazing = 1 - facing;
  const float mirrored = 0.02f + 0.98f * grazing * grazing * grazing * grazing * grazing;
  float3 bounce = ray.direction + 2 * facing * normal;
  bounce.y = fabs(bounce.y);
  const float miss = 2 * (1 - dot(normal, unit(sky.to_sun - ray.direction))) / roughness;
  const float glitter = 0.02f / roughness / ((1 + miss * miss) * (1 + miss));

  // Light that has passed through a crest comes out green.
  const float crest = saturate(0.35f + 0.75f * point.y / sea.highest);
  const float3 daylight = sky.zenith + 0.5f * sky.horizon + sky.sunlight * (0.15f + sky.to_sun.y);
  const float3 depths = (float3)(0.002f, 0.016f, 0.035f) * daylight +
                        (float3)(0.004f, 0.085f, 0.075f) * crest * crest * (0.3f + facing) * (0.4f + daylight.y);
  float3 light = mix(depths, sky_light(bounce, sky), mirrored) + mirrored * glitter * sky.sunlight;

  const float foam = sample_float(sea.foam, place, sea.side);
  const float froth = foam > 0.02f ? saturate(foam * 2.2f - 1.1f * cloud_noise(5 * point.xz + 9 * ripples)) : 0;
  light = mix(light, 0.55f * daylight + 0.05f, 0.85f * froth * swell_seen);

  const float3 haze = sky_light((float3)(ray.direction.x, 0, ray.direction.z), sky);
  return mix(light, haze, distance / (distance + 5000));
}

float3 look_along(Ray ray, Sea sea, Sky sky) {
  ray.from.y = max(ray.from.y, 1.2f * sea.highest);  // the camera stays dry
  if (ray.direction.y < -1e-4f) return look_at_water(ray, sea, sky);
  ray.direction.y = fabs(ray.direction.y);
  return look_at_sky(ray.direction, sky);
}
