// Light in the tank. Rays from the eye bend and reflect at each surface and lose colour in the liquid; rays
// from the sun bend once and are counted where they land, which draws the caustics.
#pragma once

#include "surface.h"

#define REFRACTIVE_INDEX 1.333f
#define TO_SUN ((float3)(-0.26f, 0.93f, -0.26f))
#define PHOTON_UNIT 4096.0f

// Where a ray enters and leaves the tank, along each axis.
void cross_tank(Ray ray, float3* enters, float3* leaves) {
  const float3 inverse = 1 / (ray.direction == 0 ? (float3)1e-9f : ray.direction);
  const float3 low = (TANK_LOW - ray.origin) * inverse, high = (TANK_HIGH - ray.origin) * inverse;
  *enters = LESSER(low, high);
  *leaves = GREATER(low, high);
}

float least(float3 v) {
  return LESSER(LESSER(v.x, v.y), v.z);
}
float most(float3 v) {
  return GREATER(GREATER(v.x, v.y), v.z);
}

// The normal, facing the ray, of the wall whose crossing is at distance t.
float3 wall_normal(float3 crossings, float t, float3 direction) {
  const float3 axis = crossings.y == t ? (float3)(0, 1, 0) : crossings.x == t ? (float3)(1, 0, 0) : (float3)(0, 0, 1);
  return direction > 0 ? -axis : axis;
}

float3 mirrored(float3 direction, float3 normal) {
  return direction - 2 * dot3(direction, normal) * normal;
}

// Bends a ray by Snell's law and returns the share that is reflected instead, which may be all of it.
float bend(float3* direction, float3 normal, bool leaving) {
  const float ratio = leaving ? REFRACTIVE_INDEX : 1 / REFRACTIVE_INDEX;
  const float incoming = POSITIVE(-dot3(*direction, normal)), outgoing2 = 1 - ratio * ratio * (1 - incoming * incoming);
  if (outgoing2 <= 0) return 1;
  const float outgoing = ROOT(outgoing2), glance = 1 - (leaving ? outgoing : incoming);
  *direction = ratio * *direction + (ratio * incoming - outgoing) * normal;
  return 0.03f + 0.96f * glance * glance * glance * glance * glance;  // Schlick's fit to Fresnel
}

float3 outward_normal(float4 slope) {
  return unit_vector(slope.xyz + (float3)(0, 1e-6f, 0));
}

// Where a point of the floor lies on a map of it, in texels.
float2 floor_texel(float3 p, int photons) {
  return (p.xz - TANK_LOW.xz) * photons;
}

kernel void cast_photons(global uint* photon_sums, global const uchar8* corners, global const float4* slope,
                         global const float* spacing, int photons) {
  const int2 id = (int2)(get_global_id(0), get_global_id(1)), size = (int2)(2 * photons, photons);
  if (id.x >= size.x || id.y >= size.y) return;
  const Liquid liquid = {corners, slope, voxels_for(*spacing)};
  // Aimed at the centre of one texel, so that a dry floor is lit evenly.
  float3 landing = TANK_LOW + (float3)(id.x + 0.5f, 0, id.y + 0.5f) / photons, enters, leaves;
  cross_tank((Ray){landing, TO_SUN}, &enters, &leaves);
  const float path = least(leaves);
  Ray ray = {landing + path * TO_SUN, -TO_SUN};
  const bool through_glass = wetness(&liquid, to_voxels(&liquid, ray.origin)) > 0;
  const float t = through_glass ? 0 : march(&liquid, ray, path, false);
  float power = PHOTON_UNIT;
  if (t < path) {
    ray.origin += t * ray.direction;
    const float4 surface = slope_at(&liquid, ray.origin);
    bend(&ray.direction, through_glass ? (float3)(0, 1, 0) : outward_normal(surface), false);
    const float down = (TANK_LOW.y - ray.origin.y) / LESSER(ray.direction.y, -0.1f);
    landing = ray.origin + down * ray.direction;
    landing = 2 * inside_tank(landing) - landing;  // the walls are mirrors at so shallow an angle
    power /= 1 + 0.8f * down + 2 * surface.w + (through_glass ? 0.8f : 0);
  }
  const float2 at = floor_texel(landing, photons) + 0.5f;
  const int2 corner = convert_int2(at);
  const float2 t2 = at - convert_float2(corner);
  for (int n = 0; n < 4; ++n) {
    const int x = corner.x - 1 + n % 2, y = corner.y - 1 + n / 2;
    if (x < 0 || y < 0 || x >= size.x || y >= size.y) continue;
    atomic_add(&photon_sums[y * size.x + x], (uint)(power * (n % 2 ? t2.x : 1 - t2.x) * (n / 2 ? t2.y : 1 - t2.y)));
  }
}

kernel void smooth_sunlight(global float* sunlight, global const uint* photon_sums, int photons) {
  const int x = get_global_id(0), y = get_global_id(1);
  if (x >= 2 * photons || y >= photons) return;
  float sum = 0;
#pragma unroll
  for (int n = 0; n < 9; ++n) {
    const int column = clamp(x + n % 3 - 1, 0, 2 * photons - 1), row = clamp(y + n / 3 - 1, 0, photons - 1);
    sum += (n % 3 == 1 ? 2.0f : 1.0f) * (n / 3 == 1 ? 2 : 1) * photon_sums[row * 2 * photons + column];
  }
  sunlight[y * 2 * photons + x] = sum / (16 * PHOTON_UNIT);
}

typedef struct {
  Liquid liquid;
  global const float* sunlight;
  int photons;
  float3 tint;
  float murk, foam;
  float3 eye, top_left, right, down;
  float pixel_angle;
} Studio;

float ramp(float x) {
  x = POSITIVE(x);
  return LESSER(x, 1.0f);
}

float3 backdrop(float3 direction) {
  const float glow = ramp(1 + 1.5f * direction.y);
  return (float3)(0.004f, 0.007f, 0.014f) + glow * glow * (float3)(0.03f, 0.05f, 0.085f);
}

// What the liquid mirrors: the backdrop, a bright sky over it, and two lamps.
float3 surroundings(float3 direction) {
  const float sky = ramp(0.25f + 1.7f * direction.y);
  const float key = ramp(140 * (dot3(direction, (float3)(-0.1f, 0.7f, -0.707f)) - 0.991f));
  const float fill = ramp(60 * (dot3(direction, (float3)(0.7f, 0.6f, 0.39f)) - 0.975f));
  return backdrop(direction) + sky * (float3)(0.5f, 0.75f, 1.1f) + key * key * (float3)(22, 20, 17) +
         fill * (float3)(5, 6, 7);
}

// 0 or 1, with edges `blur` wide: a triangle wave, steepened and clipped, is a soft square wave.
float chequer(float2 p, float blur) {
  const float2 phase = 3 * p + 0.25f, saw = phase - convert_float2(convert_int2(phase)) - 0.5f;
  const float2 wave = (GREATER(saw, -saw) - 0.25f) / (6 * blur);
  return 0.5f + 2 * (ramp(0.5f + wave.x) - 0.5f) * (ramp(0.5f + wave.y) - 0.5f);
}

float3 floor_color(const Studio* studio, float3 p, float blur) {
  const int columns = 2 * studio->photons;
  float2 at = POSITIVE(floor_texel(p, studio->photons) - 0.5f);
  at = LESSER(at, (float2)(columns, studio->photons) - 1.001f);
  const int2 corner = convert_int2(at);
  const float2 t = at - convert_float2(corner);
  global const float* texel = studio->sunlight + corner.y * columns + corner.x;
  const float2 row = (1 - t.y) * (float2)(texel[0], texel[1]) + t.y * (float2)(texel[columns], texel[columns + 1]);
  const float sun = row.x + t.x * (row.y - row.x);
  const float check = chequer(p.xz - TANK_LOW.xz, blur);
  return ((float3)(0.17f, 0.21f, 0.26f) + check * (float3)(0.25f, 0.21f, 0.14f)) *
         ((float3)(0.1f, 0.13f, 0.17f) + 0.75f * sun);
}

// exp(-x), nearly.
float3 fading(float3 x) {
  const float3 root = 1 / (1 + x * (0.25f + x / 32));
  return root * root * (root * root);
}

// Follows a ray that starts in or on the tank until it lands on the floor or gets out.
float3 follow_ray(const Studio* studio, Ray ray, float3 glass_normal, float blur) {
  const Liquid* liquid = &studio->liquid;
  const float cloudiness = 0.1f + 40 * studio->murk * studio->murk * studio->murk;
  const float3 extinction = 3.2f * (1 - studio->tint) + cloudiness;
  float3 light = 0, through = 1;
  bool wet = wetness(liquid, to_voxels(liquid, ray.origin)) > 0;
  if (wet) bend(&ray.direction, glass_normal, false);
  float3 facing = glass_normal;

  for (int bounce = 0; bounce < 6 && most(through) > 0.03f; ++bounce) {
    float3 enters, leaves;
    cross_tank(ray, &enters, &leaves);
    const float limit = POSITIVE(least(leaves)), t = march(liquid, ray, limit, wet);
    const float3 p = ray.origin + t * ray.direction;
    if (wet) {
      // The liquid glows with the light that it scatters, most near the top and on one side.
      const float3 left = fading(t * extinction);
      const float lit =
          0.25f + 0.55f * ramp(dot3(facing, (float3)(-0.7f, 0.6f, 0.39f))) + 0.4f * (ray.origin.y - TANK_LOW.y);
      light += through * (1 - left) * studio->tint * (lit * (cloudiness + 0.25f) / (extinction + 0.25f));
      through *= left;
    }
    ray.origin = p;
    float3 normal;
    if (t < limit) {
      const float4 surface = slope_at(liquid, p);
      facing = outward_normal(surface);
      normal = wet ? -facing : facing;
      const float white = ramp(3 * studio->foam * surface.w - 0.2f) * (wet ? 0.4f : 0.9f);
      light += through * white * (0.95f + 0.55f * dot3(facing, TO_SUN)) * (0.85f + 0.25f * studio->tint);
      through *= 1 - white;
    } else {
      if (leaves.y <= limit && ray.direction.y < 0) return light + through * floor_color(studio, p, blur);
      if (!wet) break;
      normal = wall_normal(leaves, least(leaves), ray.direction);
      // Behind deep liquid the glass shows a faint pattern, which gives the ripples something to distort.
      const float3 on_wall = p - TANK_LOW;
      light += through * (0.08f * ramp(2 * t - 0.2f) * chequer((float2)(on_wall.x + on_wall.z, on_wall.y), blur));
    }
    const float3 reflection = mirrored(ray.direction, normal);
    const float reflected = bend(&ray.direction, normal, wet);
    if (reflected == 1) {
      ray.direction = reflection;
      continue;
    }
    if (!wet) light += through * reflected * surroundings(reflection);
    through *= 1 - reflected;
    wet = !wet;
    if (t >= limit) break;
  }
  if (wet) return light + through * 0.25f * studio->tint;
  // Only the eye is kept from seeing the lamps: through the liquid they show, and give it its sparkle.
  const bool bent = through.x < 1;
  return light + through * (backdrop(ray.direction) + (bent ? 0.3f * surroundings(ray.direction) : 0));
}

// How closely a ray passes the three edges of the tank that meet in the corner nearest its point p, squared.
float edge_distance2(float3 p, float3 direction) {
  const float3 to_corner = (p < TANK_MIDDLE ? TANK_LOW : TANK_HIGH) - p,
               per_sine2 = 1 / (1.0001f - direction * direction);
  const float3 skew = to_corner.yzx * direction.zxy - to_corner.zxy * direction.yzx;
  const float3 travel = (dot3(to_corner, direction) - to_corner * direction) * per_sine2;
  const float3 past_end = POSITIVE(-wall_distance(p + travel * direction));
  // An edge that the ray passes only much later belongs to another face.
  return least(skew * skew * per_sine2 + past_end * past_end + 0.005f * travel * travel);
}

// The ray of a pixel, and where it meets the tank, which it misses if near >= far.
typedef struct {
  Ray ray;
  float3 enters;
  float near, far;
} Sight;

static inline Sight sight_of(const Studio* studio, int2 pixel) {
  const Ray ray = {studio->eye,
                   unit_vector(studio->top_left + (float)pixel.x * studio->right + (float)pixel.y * studio->down)};
  float3 enters, leaves;
  cross_tank(ray, &enters, &leaves);
  return (Sight){ray, enters, POSITIVE(most(enters)), least(leaves)};
}

// In pixels, from the nearest edge in front (x) and behind (y).
static inline float2 edge_distances(const Studio* studio, Sight sight) {
  if (sight.near >= sight.far * (1 + 200 * studio->pixel_angle)) return 1e3f;
  const Ray ray = sight.ray;
  const float2 miss2 = (float2)(edge_distance2(ray.origin + sight.near * ray.direction, ray.direction),
                                edge_distance2(ray.origin + sight.far * ray.direction, ray.direction));
  return ROOT(miss2) / ((float2)(sight.near + 1e-6f, sight.far) * studio->pixel_angle);
}

// The edges of the glass catch the light. Those behind show only where the backdrop does.
float4 with_edges(const Studio* studio, int2 pixel, float3 light) {
  const Sight sight = sight_of(studio, pixel);
  const float2 gap = edge_distances(studio, sight);
  const bool clear_view = light.z < 1.02f * backdrop(sight.ray.direction).z;
  const float edge = GREATER(ramp(1.2f - 0.8f * gap.x), clear_view ? 0.4f * ramp(1.2f - 0.8f * gap.y) : 0);
  return (float4)(light + edge * (float3)(0.07f, 0.1f, 0.12f), 1);
}

float3 trace_pixel(const Studio* studio, int2 pixel) {
  const Sight sight = sight_of(studio, pixel);
  const float3 direction = sight.ray.direction;
  if (sight.near >= sight.far) return backdrop(direction);
  const float3 normal = sight.near > 0 ? wall_normal(sight.enters, sight.near, direction) : -direction;
  return follow_ray(studio, (Ray){sight.ray.origin + sight.near * direction, direction}, normal,
                    2 * studio->pixel_angle * sight.far);
}

// The elements of the buffer `lens`: the camera in the tank's frame. A pixel looks along TOP_LEFT + x RIGHT +
// y DOWN.
enum { EYE, TOP_LEFT, RIGHT, DOWN };

kernel void aim_camera(global float4* lens, global const float4* hand, float16 camera_inverse, int2 resolution) {
  const Ray middle = camera_ray(camera_inverse, 0.5f * convert_float2(resolution), resolution);
  const float angle = pixel_angle(camera_inverse, resolution);
  const float3 right = angle * unit_vector(camera_inverse.s012), down = -angle * unit_vector(camera_inverse.s456);
  const float3 top_left = middle.direction - 0.5f * ((resolution.x - 1.0f) * right + (resolution.y - 1.0f) * down);
  lens[EYE] = (float4)(to_tank(middle.origin, hand[LEAN]), angle);
  lens[TOP_LEFT] = (float4)(to_tank(top_left, hand[LEAN]), 0);
  lens[RIGHT] = (float4)(to_tank(right, hand[LEAN]), 0);
  lens[DOWN] = (float4)(to_tank(down, hand[LEAN]), 0);
}

#define STUDIO_ARGUMENTS                                                                                               \
  global const uchar8 *corners, global const float4 *slope, global const float *sunlight, global const float *spacing, \
      global const float4 *lens, int photons, float3 tint, float murk, float foam, int2 resolution
#define STUDIO                                                                                                      \
  {                                                                                                                 \
    {corners, slope, voxels_for(*spacing)}, sunlight, photons, tint, murk, foam, lens[EYE].xyz, lens[TOP_LEFT].xyz, \
        lens[RIGHT].xyz, lens[DOWN].xyz, lens[EYE].w                                                                \
  }

kernel void draw(global float4* screen, STUDIO_ARGUMENTS) {
  const int2 pixel = (int2)(get_global_id(0), get_global_id(1));
  if (pixel.x >= resolution.x || pixel.y >= resolution.y) return;
  const Studio studio = STUDIO;
  screen[(size_t)pixel.y * resolution.x + pixel.x] = with_edges(&studio, pixel, trace_pixel(&studio, pixel));
}

// A draft traces every fourth pixel of every fourth row, and notes in w whether an edge of the tank is
// near...
kernel void draw_lattice(global float4* lattice, STUDIO_ARGUMENTS) {
  const int2 at = (int2)(get_global_id(0), get_global_id(1)), size = resolution / 4 + 2;
  if (at.x >= size.x || at.y >= size.y) return;
  const Studio studio = STUDIO;
  const float2 gap = edge_distances(&studio, sight_of(&studio, 4 * at));
  lattice[at.y * size.x + at.x] = (float4)(trace_pixel(&studio, 4 * at), gap.x < 3 || gap.y < 3);
}

// Blends two pixels that are alike, or else traces the one between them.
__attribute__((always_inline)) float3 between(const Studio* studio, float3 a, float3 b, int2 pixel, float tolerance) {
  const float3 difference = a - b, sum = a + b;
  const bool alike = dot3(difference, difference) < tolerance * tolerance * (dot3(sum, sum) + 0.03f);
  return alike ? 0.5f * sum : trace_pixel(studio, pixel);
}

// ...and then halves the gaps twice, first along the rows and then down the columns.
kernel void draw_between(global float4* screen, global const float4* lattice, STUDIO_ARGUMENTS) {
  const int2 at = (int2)(get_global_id(0), get_global_id(1)), first = 4 * at;
  if (first.x >= resolution.x || first.y >= resolution.y) return;
  const int columns = resolution.x / 4 + 2;
  lattice += at.y * columns + at.x;
  screen += (size_t)first.y * resolution.x + first.x;
  const float4 a = lattice[0], b = lattice[1], c = lattice[columns], d = lattice[columns + 1];
  const bool near_edge = a.w + b.w + c.w + d.w > 0;

  // Most blocks are smooth throughout.
  const float3 rising = (a - d).xyz, falling = (b - c).xyz, sum = (a + d).xyz;
  const bool smooth = dot3(rising, rising) + dot3(falling, falling) < 0.02f * (dot3(sum, sum) + 0.03f);
  if (smooth && !near_edge && first.x + 4 <= resolution.x && first.y + 4 <= resolution.y) {
#pragma unroll
    for (int n = 0; n < 16; ++n) {
      const float4 left = a + n / 4 * 0.25f * (c - a), right = b + n / 4 * 0.25f * (d - b);
      screen[n / 4 * resolution.x + n % 4] = (float4)((left + n % 4 * 0.25f * (right - left)).xyz, 1);
    }
    return;
  }

  const Studio studio = STUDIO;
  float3 block[5][4];
  for (int y = 0; y <= 4; y += 4) {
    const float3 left = y ? c.xyz : a.xyz, right = y ? d.xyz : b.xyz;
    block[y][0] = left;
    block[y][2] = between(&studio, left, right, first + (int2)(2, y), 0.17f);
    block[y][1] = between(&studio, left, block[y][2], first + (int2)(1, y), 0.3f);
    block[y][3] = between(&studio, block[y][2], right, first + (int2)(3, y), 0.3f);
  }
  for (int x = 0; x < 4 && first.x + x < resolution.x; ++x) {
    block[2][x] = between(&studio, block[0][x], block[4][x], first + (int2)(x, 2), 0.2f);
    block[1][x] = between(&studio, block[0][x], block[2][x], first + (int2)(x, 1), 0.3f);
    block[3][x] = between(&studio, block[2][x], block[4][x], first + (int2)(x, 3), 0.3f);
    for (int y = 0; y < 4 && first.y + y < resolution.y; ++y)
      screen[y * resolution.x + x] =
          near_edge ? with_edges(&studio, first + (int2)(x, y), block[y][x]) : (float4)(block[y][x], 1);
  }
}
