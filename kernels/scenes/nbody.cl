// Two galaxies collide, with every star pulling on every other.
// G = 1, with Plummer softening. A step is drift, kick, drift: the leapfrog, which is symplectic, needs one
// force sum and carries nothing from step to step but `pos` and `vel`. The force sums are in nbody/.

//@ param choice start choices=galaxies,plummer,collapse "How the bodies begin, unless a file gives them"
//@ param file bodies opens=.csv,.tsv,.npy,* "NBabel text, CSV or .npy"
//@ param int count = 65536 cpu=6144 range=1..4194304 log "How many bodies"
//@ param float timestep = 0.01 range=1e-7..1 log "The time that one step covers"
//@ param float softening = 0.04 range=0..1 "The distance within which gravity fades"
//@ param int steps = 1 range=1..100000 log "Steps in each frame"
//@ param float brightness = 0.4 range=0.005..5 log "The light of all the stars together"
//@ param int sparks = 16 cpu=40 range=1..256 log "Points that draw each body: one star, and a haze round it"
//@ param float haze = 0.02 cpu=0.05 range=0.001..0.5 log "How far the haze spreads"
//@ param bool portable = false "Use the tiled kernel that suits any GPU"
//@ param bool textbook = false "Use the plain kernel"
//@ param int cores = 1 cpu=24 range=1..256 log "On a CPU, how many cores can share the work"

//@ buffer float4 file_pos[] from=bodies(bodies, count)
//@ buffer float4 file_vel[] from=bodies(bodies, count)
//@ buffer float4 pos[count]
//@ buffer float4 vel[count]
//@ buffer uchar4 tint[count]
// The bodies half a step on, padded with massless ones to a whole number of any kernel's tiles.
//@ buffer float4 midway[(count + 511) / 512 * 512]
// xyz is a body's acceleration; w times its mass is its share of the potential energy.
//@ buffer float4 field[count]
//@ buffer float8 packets[len(midway) / 8 * 4]
//@ buffer float8 partial_fields[len(packets), cores]
//@ buffer long fixed_field[len(midway), 8]
//@ buffer float body_energy[count]
//@ buffer float energy[1]
//@ buffer float4 baseline[1]
//@ buffer float energy_drift[1]
//@ buffer float4 spark_pos[count * sparks]
//@ buffer uchar4 spark_tint[count * sparks]

//@ view orbit distance=4.6 pitch=32 yaw=0
//@ setup place_bodies(from_file=len(file_pos))
//@ setup tint_sparks
//@ setup place_sparks(haze=0.03) over=count
//@ repeat steps
//@   run drift
//@   run pull_textbook if=textbook rate="interactions",count*count
//@   run pull_tiled if=!textbook,portable group=64 rate="interactions",count*count
//@   run pull_tiled if=!textbook,!portable,gpu,!nvidia group=64 rate="interactions",count*count
//@   run pull_in_warps(tiles=len(midway)/512) if=!textbook,!portable,nvidia over=len(midway)/16,len(midway)/1024+1 group=32,1 rate="interactions",count*count
//@   run collect_fixed(stride=len(midway)) if=!textbook,!portable,nvidia over=count
//@   run pack if=!textbook,!portable,cpu over=len(midway)/8
//@   run pull_in_packets(stride=len(packets)) if=!textbook,!portable,cpu over=cores group=1 rate="interactions",count*count
//@   run collect_partial(stride=len(packets)) if=!textbook,!portable,cpu over=(count+7)/8
//@   run kick_and_drift
//@ end
//@ run std.sum(values=body_energy, result=energy)
//@ run compare_energy
//@ run place_sparks over=count paused
//@ show points spark_pos color=spark_tint brightness=brightness
//@ show screen tonemap=filmic bloom=0.7
//@ show plot energy_drift "Energy drift"

//@ check with count=1 sparks=1
//@ check with count=1100 sparks=3 steps=2
//@ check with count=131 sparks=3 start=plummer portable=true
//@ check with count=131 sparks=3 start=collapse textbook=true
//@ check with count=67 sparks=2 resolution=37x21 sanitize
//@ check vel against="checks/nbody.cl" tolerance=1e-5
//@ check pos against="checks/nbody.cl" tolerance=1e-5
//@ check energy against="checks/nbody.cl" tolerance=1e-5
//@ check screen tolerance=0.01 outliers=0.01

#include "hash.h"
#include "nbody/starts.h"
#include "nbody/pull.h"
#ifdef KS_CPU
#include "nbody/pull_cpu.h"
#endif
#ifdef KS_NVIDIA
#include "nbody/pull_nvidia.h"
#endif

kernel void place_bodies(global float4* pos, global float4* vel, global uchar4* tint, global const float4* file_pos,
                         global const float4* file_vel, uint from_file, int start, uint count, uint seed) {
  const uint i = get_global_id(0);
  Body body;
  if (from_file)
    body = (Body){file_pos[i], file_vel[i].xyz, star_color(random_uniform(seed, i, 0).x)};
  else if (start == 0)
    body = colliding_galaxies(i, count, seed);
  else
    body = start == 1 ? plummer_sphere(i, count, seed) : cold_ball(i, count, seed);
  pos[i] = body.pos;
  vel[i] = (float4)(body.vel, 0);
  tint[i] = convert_uchar4_sat((float4)(255 * body.color, 255));
}

kernel void drift(global float4* midway, global const float4* pos, global const float4* vel, uint count,
                  float timestep) {
  const uint i = get_global_id(0);
  midway[i] = i < count ? pos[i] + (float4)(0.5f * timestep * vel[i].xyz, 0) : (float4)0;
}

// Energy is measured in the middle of the step, where the force sum gives the potential almost for free.
kernel void kick_and_drift(global float4* pos, global float4* vel, global float* body_energy,
                           global const float4* field, float timestep) {
  const uint i = get_global_id(0);
  const float3 kick = timestep * field[i].xyz, mean_velocity = vel[i].xyz + 0.5f * kick;
  vel[i] += (float4)(kick, 0);
  pos[i] += (float4)(timestep * mean_velocity, 0);
  body_energy[i] = pos[i].w * (0.5f * dot(mean_velocity, mean_velocity) + field[i].w);
}

// Another softening is another energy, so the comparison starts again.
kernel void compare_energy(global float* energy_drift, global float4* baseline, global const float* energy,
                           float softening) {
  const bool started = baseline->z != 0;
  if (!started || baseline->y != softening) *baseline = (float4)(*energy, softening, 1, 0);
  *energy_drift = baseline->x == 0 ? 0 : (*energy - baseline->x) / fabs(baseline->x);
}

// A body's first spark is the star. Few stars are bright, as in the sky.
kernel void tint_sparks(global uchar4* spark_tint, global const uchar4* tint, uint sparks) {
  const uint i = get_global_id(0);
  const float luck = unit_float(hash(i));
  const float light = sparks == 1 ? 0.15f : i % sparks == 0 ? 0.15f + 0.85f * pown(luck, 6) : 0.1f;
  spark_tint[i] = convert_uchar4(convert_float4(tint[i / sparks]) * light + 0.5f);
}

kernel void place_sparks(global float4* spark_pos, global const float4* pos, uint count, uint sparks, float haze) {
  const uint i = get_global_id(0), first = i * sparks;
  // With too few bodies for their hazes to merge, each draws its own in and shines as a star.
  const float reach = 2 * haze * clamp(count / 6144.0f, 0.2f, 1.0f);
  spark_pos[first] = pos[i];
  for (uint spark = first + 1; spark < first + sparks; ++spark) {
    // Three numbers that each thin out towards -1 and 1.
    const int4 bits = (int4)hash(spark) >> (int4)(0, 10, 20, 0);
    const float4 offset = convert_float4((bits & 31) - (bits >> 5 & 31)) / 31;
    spark_pos[spark] = pos[i] + reach * offset;
  }
}
