// What the shaders need to know at each vertex, and the wall behind the liquid.
#pragma once

#include "plain_math.h"
#include "balls.h"
#include "lanes.h"

// `normals` gets the field's exact slope, and `colors` the balls' paints, mixed by their bumps. `neighbours` gets the
// paint of the balls that the vertex faces, and in w how much of its view they fill.
kernel void dress(global float4* normals, global float4* colors, global float4* neighbours,
                  global const float4* vertices, global const uint* totals, global const float4* spheres,
                  global const float4* paints, global const ulong* slabs, int balls, int side, float reach) {
  const uint i = get_global_id(0);
  if (i >= totals[1]) return;
  const float3 place = vertices[i].xyz;

  float3 slope = (float3)(0, 1e-12f, 0);
  float4 paint = 1e-12f;
  for (ulong near = balls_near(slabs, convert_int3((place + 1) / spacing(side)), side); near; near &= near - 1) {
    const int k = lowest_bit(near);
    const float3 away = place - spheres[k].xyz;
    const float scale = 1 / square(reach * spheres[k].w), nearness = max(1 - dot3(away, away) * scale, 0.0f);
    slope += nearness * nearness * nearness * scale * away;
    paint += BUMP(nearness) * paints[k];
  }
  const float3 normal = unit_vector(slope);

  float4 faced = 1e-12f;
  for (int k = 0; k < balls; ++k) {
    const float3 to_ball = spheres[k].xyz - place;
    const float rise = max(dot3(to_ball, normal), 0.0f), distance2 = dot3(to_ball, to_ball) + 1e-6f;
    faced += square(rise * spheres[k].w / distance2) * paints[k];
  }
  normals[i] = (float4)(normal, 0);
  colors[i] = paint / paint.w;
  neighbours[i] = faced / (0.3f + faced.w);
}

// A pool of light behind the liquid, and a warm corner. The studio turns with the camera, so this is painted once.
kernel void paint_wall(global float4* screen, int2 resolution, float3 room, float3 first, float3 second) {
  const int start = get_global_id(0) * LANES, row = get_global_id(1);
  const floatn x = (to_floatn(start + LANE_INDEX) + 0.5f) * (2.0f / resolution.x) - 1;
  const float y = (row + 0.5f) * (2.0f / resolution.y) - 1;
  const floatn pool = 1 / (1 + 0.9f * (x + 0.15f) * (x + 0.15f) + 0.7f * square(y + 0.1f));
  const floatn corner = 1 / (1 + 0.7f * (x - 0.8f) * (x - 0.8f) + 1.2f * square(y - 1.25f));
  float lit[LANES], warmed[LANES];
  store_lanes(0.05f + 0.85f * pool * pool * pool, lit);
  store_lanes(0.07f * corner * corner * corner * corner, warmed);
  const float4 wall = (float4)(room * room, 0), warmth = (float4)(first * second, 0);
  for (int k = 0; k < min(LANES, resolution.x - start); ++k)
    screen[row * resolution.x + start + k] = lit[k] * wall + warmed[k] * warmth + (float4)(0, 0, 0, 1);
}
