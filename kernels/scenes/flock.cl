// Starlings wheel over a lake at dusk, with a falcon among them: drag to scare them, right-drag to call them.
// They are Reynolds's boids. Each keeps clear of its neighbours, flies as they do, and makes for their middle; no bird
// knows the shape of the flock. Sorting by grid cell puts those neighbours side by side in memory: see flock/grid.h.

//@ param int count = 1048576 cpu=6000 fit=3000 range=1..8388608 log label="Birds" "How many birds"
//@ param float separation = 1 range=0..3 "How hard a bird keeps clear of its neighbours"
//@ param float alignment = 1 range=0..3 "How quickly it takes up their heading"
//@ param float cohesion = 1 range=0..3 "How hard it makes for their middle"
//@ param float whim = 1 range=0..3 "How much the eddies of the air turn it"
//@ param float fear = 1 range=0..3 "How hard it flees the falcon; at 0 there is none"
//@ param color zenith = 0.05,0.09,0.24 group=Look "The sky overhead"
//@ param color afterglow = 1,0.36,0.1 group=Look "The sky round the sun"
//@ param float clouds = 0.5 range=0..1 group=Look "From clear to overcast"
//@ param color plumage = 0.004,0.004,0.008 group=Look "The colour of the birds"

//@ buffer float4 pos[count] pingpong
//@ buffer float4 vel[count] pingpong
//@ buffer float4 apart[count]
//@ buffer float4 together[count]
//@ buffer float4 along[count]
//@ buffer uint cell[count] scratch
//@ buffer uint order[count] scratch
//@ buffer uint cell_start[2 * count + 5120] scratch
//@ buffer float4 falcon[1]
//@ buffer float4 falcon_vel[1]
//@ buffer float4 quarry[1]
//@ buffer float4 sky[min(2 * width, 4096), min(height / 3 + 2, 512)] scratch

//@ view orbit distance=9 yaw=0 pitch=-10 fov=34 target=0,0.15,0
//@ show screen tonemap=filmic fit
//@ show instances dart at=pos toward=vel vertex="flock/bird.vert" fragment="flock/bird.frag"
//@ show instances dart at=falcon toward=falcon_vel vertex="flock/bird.vert" fragment="flock/bird.frag" if=fear

//@ setup take_off over=count
//@ run hunt over=1
//@ run steer(cells=len(cell_start)) over=count
//@ run std.sort(keys=cell, values=order, bits=log2(len(cell_start)))
//@ run gather_sorted over=count
//@ run find_cell_starts
//@ run look_around(cells=len(cell_start)) cost=1024 rate="birds",count
//@ run paint_sky(columns=sky.width, rows=sky.height) cached
//@ run paint_view(columns=sky.width, rows=sky.height) cached

//@ explain count=512 resolution=32x16
//@ check with count=901 resolution=67x41
//@ check with count=37 resolution=13x9 mouse=6,4 sanitize
//@ check error by="checks/flock.cl" range=0..0.001 frames=8
// Rounding decides whether a bird covers a pixel.
//@ check screen outliers=0.02

#include "camera_ray.h"
#include "flock/dusk.h"
#include "flock/grid.h"
#include "noise.h"
#include "random.h"
#include "rotation.h"

// A bird's pos.w is its number, and its vel.w is how far it banks. The falcon's number is -1.
#define CRUISE 1.0f
#define FALCON_SPEED 1.7f
#define SHARPEST_TURN 9.0f

// A slow frame runs in slow motion, so that no bird flies through its neighbours unseen.
float step_length(float dt) {
  return fmin(dt, 1.0f / 30);
}

float3 at_most(float3 v, float most) {
  return v * (most / sqrt(fmax(dot3(v, v), most * most)));
}

// The new velocity. A bird leans into its turn.
float4 accelerated(float4 v, float3 push, float h) {
  const float lean = clamp(0.5f * (push.x * v.z - push.z * v.x), -1.2f, 1.2f);
  return (float4)(v.xyz + h * push, v.w + 8 * h * (lean - v.w));
}

// They start as a twisted scarf.
kernel void take_off(global float4* pos, global float4* vel, global float4* apart, global float4* together,
                     global float4* along, global float4* falcon, global float4* falcon_vel, global float4* quarry,
                     uint seed) {
  const uint i = get_global_id(0);
  const float4 chance = random_uniform(seed, i, 0);
  const float3 ball = sphere_point(chance.xy) * cbrt(chance.z);
  const float2 across = rotate_2d(ball.yz * (float2)(0.25f, 1.3f), 2.4f * ball.x + 0.6f);
  pos[i] = (float4)(3.1f * ball.x, across.x + 0.45f * sin(3.5f * ball.x), across.y, i);
  vel[i] = (float4)(CRUISE * normalize((float3)(0.4f + across.y, 0.3f * cos(4 * ball.x), -1.5f * ball.x)), 0);
  apart[i] = together[i] = along[i] = 0;
  if (i > 0) return;
  *falcon = (float4)(-3.5f, 2, 0, -1);
  *falcon_vel = (float4)(FALCON_SPEED, 0, 0, 0);
  *quarry = 0;
}

// The falcon chases one bird. It is faster but turns wide, so it plunges through the flock and comes round again.
// quarry.w is the flock's own clock.
kernel void hunt(global float4* falcon, global float4* falcon_vel, global float4* quarry, float dt) {
  const float h = step_length(dt);
  const float3 v = falcon_vel->xyz, wanted = at_most(10 * (quarry->xyz - falcon->xyz), 1.6f);
  const float3 climb = (float3)(0, 5 * fmax(-0.8f - falcon->y, 0), 0);
  *falcon_vel = accelerated(*falcon_vel, wanted + climb + 3 * (FALCON_SPEED * normalize(v) - v), h);
  falcon->xyz += h * falcon_vel->xyz;
  quarry->w += h;
}

// Straight away from a danger, and the harder the nearer it is.
float3 flight_from(float3 to_danger, float range) {
  const float square = dot3(to_danger, to_danger), alarm = fmax(1 - square / (range * range), 0);
  return -to_danger * (alarm * alarm / sqrt(square + 1e-4f));
}

kernel void steer(global float4* pos, global float4* vel, global uint* cell, global uint* order,
                  global const float4* apart, global const float4* together, global const float4* along,
                  global const float4* falcon, global const float4* quarry, uint count, uint cells, float separation,
                  float alignment, float cohesion, float whim, float fear, float dt, uint seed, float2 mouse,
                  int mouse_down, float16 camera_inverse, int2 resolution) {
  const uint i = get_global_id(0);
  const float3 p = pos[i].xyz, v = vel[i].xyz;
  const float h = step_length(dt), reach = reach_for(count), clock = quarry->w;

  // The three rules. Separation and cohesion act as a pressure: dividing by the reach keeps it the same at any count.
  const float company = along[i].w + 0.5f;
  float3 push = (0.13f * separation * apart[i].xyz + 0.15f * cohesion * together[i].xyz / company) / reach;
  push += 6 * alignment * along[i].xyz / company;

  // It holds its speed, and turns back when it strays from the roost, or too near the water.
  push += 2.5f * (CRUISE / sqrt(dot3(v, v) + 1e-4f) - 1) * v;
  const float3 from_roost = p * (float3)(1 / 3.2f, 1 / 1.1f, 1 / 1.7f);
  push -= dot3(from_roost, from_roost) * from_roost;
  push.y += 5 * fmax(-0.5f - p.y, 0);

  // Wide, slow eddies turn whole parts of the flock at once, which stretches and folds it.
  push += 3 * whim * curl_noise(0.36f * p + (float3)(seed % 256 + 0.3f, 0.11f * clock, 0.07f * clock));

  push += 8 * fear * flight_from(falcon->xyz - p, 0.65f);
  if (mouse_down) {
    const Ray ray = camera_ray(camera_inverse, mouse, resolution);
    const float3 to_ray = ray.origin - p - dot3(ray.origin - p, ray.direction) * ray.direction;
    push += mouse_down & 1 ? 14 * flight_from(to_ray, 1) : at_most(2 * to_ray, 3);
  }

  vel[i] = accelerated(vel[i], at_most(push, SHARPEST_TURN), h);
  pos[i].xyz = p + h * vel[i].xyz;
  cell[i] = cell_number(cell_at(pos[i].xyz, reach), cells);
  order[i] = i;
}

// Sums over the neighbours, which count for less the further off they are: the way from them, which the nearest
// dominate; the way to them; and their velocity as this bird sees it. along.w is the sum of their weights.
kernel void look_around(global float4* apart, global float4* together, global float4* along, global const float4* pos,
                        global const float4* vel, global const uint* cell_start, uint count, uint cells) {
  const uint i = get_global_id(0);
  const float3 p = pos[i].xyz, v = vel[i].xyz;
  const float reach = reach_for(count), per_reach = 1 / reach;
  const int3 home = cell_at(p, reach);
  float3 from_them = 0, to_them = 0;
  float4 motion = 0;
  for (int row = 0; row < 9; ++row) {
    const Run run = run_of_three(home + (int3)(0, row % 3 - 1, row / 3 - 1), cell_start, cells);
    for (uint j = run.first; j < run.end; j += run.stride) {
      const float3 way = (pos[j].xyz - p) * per_reach;
      const float square = dot3(way, way), nearness = square < 1 && j != i ? 1 - square : 0;
      const float weight = run.stride * nearness;
      from_them -= way * (weight * nearness / (square + 0.1f));
      to_them += way * weight;
      motion += (float4)(vel[j].xyz - v, 1) * weight;
    }
  }
  apart[i] = (float4)(from_them, 0);
  together[i] = (float4)(to_them, 0);
  along[i] = motion;
}
