// A dam breaks in a glass tank: drag to stir the water, right-drag to tilt it.
// The method is weakly compressible SPH. A particle measures how crowded it is, crowding is pressure, and
// pressure pushes neighbours apart. Sorting by grid cell puts those neighbours side by side in memory.
// The picture is ray traced through a grid of the liquid's density: see fluid/surface.h and fluid/light.h.

//@ param int count = 1048576 cpu=12000 fit=2000 range=1..16777216 log label="Particles" "How many particles share the liquid"
//@ param choice start choices=dam,two_dams,drop "How the liquid stands at first"
//@ param float gravity = 9.81 range=0..20 "In metres a second, each second"
//@ param float viscosity = 0.02 range=0..1 "From water to oil"
//@ param float cohesion = 0.3 range=0..1 "How well drops and sheets hold together"
//@ param float2 tilt = 0,0 range=-60..60 "Leans the tank along its length and its width, in degrees"
//@ param float rocking = 0 range=0..30 "Rocks the tank to and fro, by this many degrees"
//@ param int steps = 16 cpu=4 fit choices=4,8,16,32,64 label="Steps a frame" "Steps a frame; more of them allow a smaller, livelier tank"
//@ param color tint = 0.05,0.55,0.75 group=Look "The colour of the liquid"
//@ param float murk = 0.15 range=0..1 group=Look "From clear to opaque"
//@ param float foam = 1 range=0..2 group=Look "How white the churned water turns"
//@ param float sparkle = 0.1 cpu=0 fit range=0..1 group=Look "The glow round highlights"
//@ param int photons = 384 cpu=48 fit=24 range=16..1024 log advanced "Rays of sunlight across the tank, for the caustics"
//@ param bool draft = false cpu=true fit advanced "Traces every fourth pixel, and the rest only along edges"
//@ param int group_size = 64 cpu=32 choices=32,64,128,256 label="Work-group" advanced "Work-items in a group"

//@ buffer float4 pos[count] pingpong
//@ buffer float4 vel[count] pingpong
//@ buffer float4 ahead[count]
//@ buffer uint lists[(count + 63) / 64 * 64 * 64]
//@ buffer uchar list_length[count]
//@ buffer uint cell[count]
//@ buffer uint order[count]
//@ buffer uint cell_start[3 * count / 2 + 4096]
//@ buffer float spacing[1]
//@ buffer float4 hand[4]
//@ buffer float4 lens[4]
//@ buffer float2 fullness[4 * count + 8192]
//@ buffer uchar8 corners[4 * count + 8192]
//@ buffer float4 slope[4 * count + 8192]
//@ buffer uint photon_sums[2 * photons, photons] clear=frame
//@ buffer float sunlight[2 * photons, photons]
//@ buffer float4 lattice[width / 4 + 2, height / 4 + 2]

//@ view orbit distance=3.55 yaw=24 pitch=24 fov=34
//@ show screen tonemap=filmic bloom=sparkle fit

//@ setup fill_tank over=count group=group_size
//@ run follow_pointer over=1
//@ repeat steps / 4
//@   run find_cells over=count group=group_size
//@   run std.sort(keys=cell, values=order, bits=log2(len(cell_start)))
//@   run gather_sorted over=count group=group_size
//@   run find_cell_starts(cells=len(cell_start)) over=len(cell_start) group=group_size
//@   run list_neighbours over=count group=group_size cost=256
//@   repeat 4
//@     run measure_density over=count group=group_size cost=256
//@     run move over=count group=group_size cost=256 rate="particle steps",count
//@   end
//@ end
//@ run measure_fullness over=len(fullness) group=group_size cost=512
//@ run shape_surface over=len(fullness) group=group_size
//@ run cast_photons over=2*photons,photons group=8,group_size/8 cost=512
//@ run smooth_sunlight over=2*photons,photons group=8,group_size/8
//@ run aim_camera over=1 paused
//@ run draw if=!draft over=width,height group=8,group_size/8 cost=512
//@ run draw_lattice if=draft over=lattice.width,lattice.height group=8,group_size/8 cost=512
//@ run draw_between if=draft over=width,height each=4,4 group=8,group_size/8 cost=512

//@ explain count=256 photons=16 resolution=32x16
//@ check with count=901 photons=16 resolution=67x41
//@ check with count=333 start=two_dams viscosity=0.6 photons=16 draft=false resolution=37x21
//@ check with count=70 photons=16 resolution=13x9 sanitize
//@ check fullness against="checks/fluid.cl" frames=8 tolerance=0.001
// At the edge of a drop, rounding decides whether a ray meets it.
//@ check screen outliers=0.003

#include "fluid/light.h"
#include "fluid/neighbours.h"
#include "fluid/surface.h"
#include "fluid/tank.h"
#include "hash.h"

// Lengths below are in particle spacings, and times in full steps, unless they say otherwise.
#define SOUND_SPEED 0.8f
#define SPEED_LIMIT 0.6f
// What the kernel sums to in a settled liquid with one particle to each cubic spacing.
#define REST_DENSITY 1.04f
// The most that the liquid's own weight should squeeze it, on average.
#define SQUEEZE 0.012f
#define SMALLEST_METRES_PER_UNIT 2.5f

enum { DAM, TWO_DAMS, DROP };

// Place n of a block that grows upwards, layer by layer, from a corner of its base.
float3 place_in_block(uint n, float3 corner, float2 base, float d) {
  const uint2 across = convert_uint2(base / d + 0.25f);
  return corner + d * (0.5f + (float3)(n % across.x, n / across.x / across.y, n / across.x % across.y));
}

// Makes waves on the free sides of a block in the tank's corner, with next to no change of volume anywhere.
float3 rippled(float3 p) {
  p -= TANK_LOW;
  const float bulge = 1 + 0.035f * sin(11 * p.y) + 0.012f * sin(23 * p.y + 1);
  p *= (float3)(bulge, 1 + 0.008f * (sin(19 * p.x + 7 * p.z) + sin(21 * p.z - 9 * p.x)), 1 / bulge);
  return p + TANK_LOW;
}

kernel void fill_tank(global float4* pos, global float4* vel, global float* spacing, uint count, int start, uint seed) {
  const uint i = get_global_id(0);
  if (i >= count) return;
  const float d = fmin(cbrt(LIQUID_VOLUME / count), WIDEST_SPACING);
  if (i == 0) *spacing = d;

  float3 p = rippled(place_in_block(i, TANK_LOW, (float2)(0.8f, 0.92f), d));
  if (start == TWO_DAMS) {
    p = rippled(place_in_block(i / 2, TANK_LOW, (float2)(0.6f, 0.6f), d));
    if (i % 2) p.xz = -p.xz;
  } else if (start == DROP) {
    const uint falling = count / 10;
    p = i < falling ? place_in_block(i, (float3)(-0.22f, TANK_HIGH.y - 0.56f, -0.22f), (float2)(0.44f), d)
                    : place_in_block(i - falling, TANK_LOW, TANK_SIZE.xz, d);
  }
  // A perfect lattice would balance on itself for a while before it flowed.
  const uint noise = hash(i + hash(seed));
  p += 0.04f * d * ((float3)(unit_float(noise), unit_float(hash(noise)), unit_float(hash(~noise))) - 0.5f);
  pos[i] = (float4)(inside_tank(p), 1);
  vel[i] = 0;
}

// Eases the tank towards the lean that is asked for, and finds the pointer's ray in the tank's frame.
kernel void follow_pointer(global float4* hand, float2 tilt, float rocking, float2 mouse, float2 mouse_before,
                           int mouse_down, float16 camera_inverse, int2 resolution, float time, float dt) {
  const Ray now = camera_ray(camera_inverse, mouse, resolution),
            before = camera_ray(camera_inverse, mouse_before, resolution);
  float2 lean = radians(tilt + (float2)(rocking * sin(1.5f * time), 0));
  if (mouse_down & 2) {
    const float2 pull = 2 * mouse / convert_float2(resolution) - 1, right = normalize(camera_inverse.s02);
    lean += 0.6f * (clamp(pull.x, -1.0f, 1.0f) * right + clamp(pull.y, -1.0f, 1.0f) * (float2)(-right.y, right.x));
  }
  lean = mix(hand[LEAN].xy, clamp(lean, -1.4f, 1.4f), fmin(4 * dt, 1));
  hand[LEAN] = (float4)(lean, sin(lean));

  const float3 sweep = (now.direction - before.direction) * length(now.origin) / fmax(dt, 1e-3f);
  hand[STIR_ORIGIN] = (float4)(to_tank(now.origin, hand[LEAN]), mouse_down & 1);
  hand[STIR_AXIS] = (float4)(to_tank(now.direction, hand[LEAN]), 0);
  hand[STIR_VELOCITY] = (float4)(to_tank(sweep, hand[LEAN]), 0);
}

// Wendland's kernel is (1 - q)^4 (1 + 4 q) at q = r / REACH. This makes its integral 1.
#define KERNEL_SCALE (21 / (2 * M_PI_F * REACH * REACH * REACH * REST_DENSITY))

// A wall crowds a particle as a layer of liquid behind it would: by the cube of this, along each axis.
float3 wall_overlap(float3 p, float d) {
  return POSITIVE(1 - wall_distance(p) / d);
}

// Leaves the density, as a multiple of that at rest, in pos.w.
kernel void measure_density(global float4* pos_next, global const float4* pos, global const uint* lists,
                            global const uchar* list_length, global const float* spacing, uint count) {
  const uint i = get_global_id(0);
  if (i >= count) return;
  const float3 p = pos[i].xyz;
  const float per_reach = 1 / (REACH * *spacing);
  floatn sum = 0;
  UNROLLED_ON_GPU
  for (uint n = 0, end = list_length[i]; n < end; n += LANES) {
    const Batch other = listed_batch(pos, lists + ENTRY(i, n));
    const floatn x = p.x - other.x, y = p.y - other.y, z = p.z - other.z;
    const floatn q = ROOT(x * x + y * y + z * z) * per_reach, near = only_before(end, n, POSITIVE(1 - q));
    sum += near * near * (near * near) * (1 + 4 * q);
  }
  const float3 wall = wall_overlap(p, *spacing);
  pos_next[i] = (float4)(p, KERNEL_SCALE * lane_sum(sum) + dot3(wall * wall, wall));
}

// A liquid resists crowding far more than it resists being pulled apart.
#define PRESSURE(density, tension) (SOUND_SPEED * SOUND_SPEED * (POSITIVE((density)-1 + (tension)) - (tension)))

// The velocity, in tank units a second, that the pointer gives to liquid at p, and in w its grip on it.
float4 stirring(float3 p, global const float4* hand) {
  const float3 axis = hand[STIR_AXIS].xyz, around = cross(axis, p - hand[STIR_ORIGIN].xyz);
  const float grip = POSITIVE(1 - dot3(around, around) / (0.25f * 0.25f));
  return (float4)(hand[STIR_VELOCITY].xyz + 14 * around, 0.25f * grip * grip);
}

// One step of symplectic Euler. vel.w is foam, which grows where the surface is churned and then fades.
kernel void move(global float4* pos_next, global float4* vel_next, global const float4* pos, global const float4* vel,
                 global const uint* lists, global const uchar* list_length, global const float* spacing,
                 global const float4* hand, uint count, int steps, float gravity, float viscosity, float cohesion,
                 float dt) {
  const uint i = get_global_id(0);
  if (i >= count) return;
  const float d = *spacing, per_reach = 1 / (REACH * d);
  // A slow frame runs in slow motion, because a longer step would blow up.
  const float full_step = 1.0f / (60 * steps), part = dt < 1.0f / 60 ? 60 * dt : 1;
  const float unit_speed = d / full_step;
  // The step bounds the speed of sound, and that bounds the weight that the liquid can bear.
  const float bearable = 2 * SQUEEZE * SOUND_SPEED * SOUND_SPEED * unit_speed * unit_speed / REST_DEPTH;
  const float metres_per_unit = SMALLEST_METRES_PER_UNIT + POSITIVE(9.81f / bearable - SMALLEST_METRES_PER_UNIT);
  const float fall = gravity / metres_per_unit;

  const float4 p = pos[i], v = vel[i];
  const float tension = cohesion * 0.0025f, pressure = PRESSURE(p.w, tension);
  const float drag = (0.016f + 0.11f * viscosity) / unit_speed, shock = 0.25f / unit_speed * per_reach;
  floatn push_x = 0, push_y = 0, push_z = 0, churn = 0;
  UNROLLED_ON_GPU
  for (uint n = 0, end = list_length[i]; n < end; n += LANES) {
    const Batch other = listed_batch(pos, lists + ENTRY(i, n));
    const floatn x = p.x - other.x, y = p.y - other.y, z = p.z - other.z, r2 = x * x + y * y + z * z;
    const Batch moving = listed_batch(vel, lists + ENTRY(i, n));
    const floatn u = v.x - moving.x, w = v.z - moving.z, rise = v.y - moving.y;
    const floatn near = only_before(end, n, POSITIVE(1 - ROOT(r2) * per_reach)), weight = near * near * near;
    // Particles that close in on each other push back a little harder, which damps sound.
    const floatn closing = POSITIVE(-(u * x + rise * y + w * z));
    const floatn repulsion = weight * per_reach * (pressure + PRESSURE(other.w, tension) + shock * closing);
    const floatn friction = weight * drag;
    push_x += repulsion * x - friction * u;
    push_y += repulsion * y - friction * rise;
    push_z += repulsion * z - friction * w;
    churn += weight * closing;
  }
  float3 push = 20 * KERNEL_SCALE / REACH * (float3)(lane_sum(push_x), lane_sum(push_y), lane_sum(push_z));
  const float3 wall = wall_overlap(p.xyz, d);
  push += 3 * POSITIVE(pressure) * wall * (p.xyz < TANK_MIDDLE ? wall : -wall);

  float3 velocity = v.xyz + part * (push * unit_speed + fall * full_step * to_tank((float3)(0, -1, 0), hand[LEAN]));
  if (wall.x + wall.y + wall.z > 0) velocity *= 1 - part * (0.003f + 0.15f * viscosity);
  if (hand[STIR_ORIGIN].w != 0) {
    const float4 stir = stirring(p.xyz, hand);
    velocity += part * stir.w * (stir.xyz - velocity);
  }
  const float speed = ROOT(dot3(velocity, velocity));
  if (speed > SPEED_LIMIT * unit_speed) velocity *= SPEED_LIMIT * unit_speed / speed;

  const float3 wanted = p.xyz + velocity * (part * full_step), allowed = inside_tank(wanted);
  const float whipped = POSITIVE(lane_sum(churn) * per_reach / ROOT(9.81f / metres_per_unit * d) - 0.05f);
  const float froth = v.w + part * full_step * (25 * whipped * (1 - v.w) - 1.2f * v.w);
  pos_next[i] = (float4)(allowed, p.w);
  vel_next[i] = (float4)(allowed == wanted ? velocity : 0, froth < 1 ? froth : 1);
}
