// What the shaders need at each vertex. Shadows come from a map of how near the cloth gets to the lamp, along each of
// the lamp's rays. They are soft, so they are worked out for each vertex and not for each pixel.
#pragma once

#include "sheet.h"

// TO_LAMP is in studio.glsl too.
#define TO_LAMP ((float3)(-0.36f, 0.8f, 0.48f))
#define LAMP_RIGHT ((float3)(0.8f, 0, 0.6f))
#define MAP_WIDTH 9.0f
#define HEIGHT_STEPS 4096.0f

// In texels across the map, and in metres towards the lamp.
float3 seen_from_lamp(float3 p, int texels) {
  const float2 across = (float2)(dot3(p, LAMP_RIGHT), dot3(p, cross(TO_LAMP, LAMP_RIGHT)));
  return (float3)((across / MAP_WIDTH + 0.5f) * texels, dot3(p, TO_LAMP) + MAP_WIDTH);
}

kernel void cast_shadow(global uint* shadow_map, global const float4* pos, int side, int texels) {
  const float4 p = particle(pos, own_particle(), side);
  const float3 seen = seen_from_lamp(p.xyz, texels);
  if (p.w == 0 || any(seen < 0) || any(seen.xy >= texels)) return;
  atomic_max(shadow_map + (int)seen.y * texels + (int)seen.x, convert_uint_sat(seen.z * HEIGHT_STEPS));
}

// The share of the lamp that the cloth leaves in sight of p. It looks from a little way off the lit side, so that a
// surface does not shade itself.
float past_cloth(float3 p, float3 normal, global const uint* shadow_map, int texels) {
  const int reach = 2 + texels / 160;
  const float blur = reach * MAP_WIDTH / texels, lift = clamp(4 * dot3(normal, TO_LAMP), -1.0f, 1.0f);
  const float3 seen = seen_from_lamp(p + 0.6f * blur * lift * normal, texels);
  if (any(seen.xy < reach) || any(seen.xy >= texels - reach)) return 1;
  const int left = (int)(seen.x + 0.5f) - reach, top = (int)(seen.y + 0.5f) - reach;
  float hidden = 0;
  for (int y = top; y < top + 2 * reach; ++y) {
    for (int x = left; x < left + 2 * reach; ++x) {
      const float above = (shadow_map[y * texels + x] / HEIGHT_STEPS - seen.z) / blur - 0.6f;
      const float weight = (reach - fabs(x + 0.5f - seen.x)) * (reach - fabs(y + 0.5f - seen.y));
      hidden += above > 0 ? weight * LESSER(above, 1.0f) : 0;
    }
  }
  return 1 - hidden / (reach * reach * reach * reach);
}

float past_ball(float3 p) {
  const float along = dot3(p, TO_LAMP);
  const float3 aside = p - LESSER(along, 0.0f) * TO_LAMP;
  return along > 0 ? 1 : smoothstep(-0.1f, 0.02f, sqrt(dot3(aside, aside)) - BALL_RADIUS + 0.04f * along);
}

// The way from p to a neighbour, or 0 if there is none.
float3 way_to(float4 neighbour, float4 p) {
  return neighbour.w * (neighbour.xyz - p.xyz);
}

// `shade` holds the lamp's share, how deep a fold the particle lies in, and how many of its neighbours are torn out.
// `stretch` is the most that its links to the east and north have had at the end of any frame.
kernel void dress_cloth(global uint4* triangles, global float4* normals, global float4* weft, global float4* shade,
                        global float* stretch, global const float4* pos, global const uint* shadow_map, int side,
                        int texels) {
  const int2 at = own_particle();
  const uint i = at.y * side + at.x;
  const float4 p = pos[i], east = particle(pos, at + (int2)(1, 0), side),
               north = particle(pos, at + (int2)(0, 1), side);
  const bool is_whole = p.w * east.w * north.w * particle(pos, at + 1, side).w > 0;
  triangles[2 * i] = is_whole ? (uint4)(i, i + 1, i + side, 0) : 0;
  triangles[2 * i + 1] = is_whole ? (uint4)(i + side, i + 1, i + side + 1, 0) : 0;

  const float3 to_east = way_to(east, p), to_north = way_to(north, p);
  const float longest = sqrt(fmax(dot3(to_east, to_east), dot3(to_north, to_north)));
  stretch[i] = fmax(stretch[i], p.w * longest / spacing(side) - 1);

  const float3 along = to_east - way_to(particle(pos, at - (int2)(1, 0), side), p);
  const float3 normal = direction(cross(along, to_north - way_to(particle(pos, at - (int2)(0, 1), side), p)));
  normals[i] = (float4)(normal, 0);
  weft[i] = (float4)(direction(along), 0);

  float fold = 0, torn = 0;
  for (int n = 0; n < 9; ++n) {
    const int2 way = (int2)(n % 3, n / 3) - 1, next = clamp(at + way * (1 + side / 256), 0, side - 1);
    fold += dot3(normal, direction(way_to(particle(pos, at + way * (1 + side / 24), side), p))) / 8;
    torn += 1 - pos[next.y * side + next.x].w;
  }
  // Some of the last frame's shadow is kept, which hides the steps from texel to texel.
  const float lamp = past_ball(p.xyz) * past_cloth(p.xyz, normal, shadow_map, texels);
  shade[i] = (float4)(shade[i].w > 0 ? mix(shade[i].x, lamp, 0.4f) : lamp, fold, torn, 1);
}

// A globe, with the lamp's share in w.
kernel void dress_ball(global float4* ball, global const uint* shadow_map, int texels, int columns, int rows) {
  const int x = get_global_id(0), y = get_global_id(1);
  const float longitude = 2 * M_PI_F * (x % (columns - 1)) / (columns - 1), from_pole = M_PI_F * y / (rows - 1);
  const float3 out = (float3)(sin(from_pole) * cos(longitude), cos(from_pole), sin(from_pole) * sin(longitude));
  ball[y * columns + x] = (float4)(BALL_RADIUS * out, past_cloth(BALL_RADIUS * out, out, shadow_map, texels));
}

// A pool of light on a distant wall.
kernel void paint_wall(global float4* screen, int2 resolution, float3 wall) {
  const int x = get_global_id(0), y = get_global_id(1);
  const float2 place = ((float2)(x, y) + 0.5f) / convert_float2(resolution) - (float2)(0.42f, 0.4f);
  const float pool = 1 / (1 + 5 * place.x * place.x + 3.5f * place.y * place.y);
  screen[y * resolution.x + x] = (float4)(wall * (0.1f + 1.5f * pool * pool * pool), 1);
}
