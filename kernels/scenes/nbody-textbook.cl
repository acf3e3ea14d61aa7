// Gravity between all pairs as a textbook writes it, one body to a work-item.
// `nbody` takes the same steps faster; this is the plain twin to read first and to compare it with.
// A step is the leapfrog: drift for half of it, kick with the force there, and drift on. Unlike Euler's
// method it can be run backwards, so orbits do not spiral outwards. G is 1.

//@ param choice start choices=galaxies,plummer,collapse "How the bodies begin"
//@ param int count = 16384 cpu=2560 fit=512 range=1..1048576 log label="Bodies" "How many bodies; twice as many take four times as long"
//@ param float timestep = 0.01 range=0.0001..0.1 log label="Time step" "The time that one step covers"
//@ param float softening = 0.04 range=0.001..1 log "The distance within which gravity fades"
//@ param float brightness = 0.4 range=0.005..5 log "The light of all the stars together"
//@ param int sparks = 48 cpu=96 range=1..256 log advanced "Points that draw each body: one star, and a haze round it"
// x, y, z and the mass.
//@ buffer float4 pos[count]
//@ buffer float4 vel[count]
//@ buffer uchar4 tint[count]
//@ buffer float4 spark_pos[count * sparks]
//@ buffer uchar4 spark_tint[count * sparks]
//@ view orbit distance=4.6 pitch=32 yaw=0

//@ setup place_bodies
//@ setup tint_sparks
//@ setup place_sparks over=count
//@ run drift
//@ run kick cost=count rate="interactions",count*count
//@ run drift
//@ run place_sparks over=count paused
//@ show points spark_pos color=spark_tint brightness=brightness
//@ show screen tonemap=filmic bloom=0.7 fit

//@ explain count=256 sparks=4
//@ check with count=331 sparks=3
//@ check with count=67 sparks=2 start=plummer resolution=37x21 sanitize
//@ check vel against="checks/nbody.cl" tolerance=1e-5
//@ check pos against="checks/nbody.cl" tolerance=1e-5
//@ check screen tolerance=0.01 outliers=0.01

#include "nbody/sparks.h"
#include "nbody/starts.h"

// It cannot be part of `kick`: no body may move while others are still reading where it is.
kernel void drift(global float4* pos, global const float4* vel, float timestep) {
  const uint i = get_global_id(0);
  pos[i].xyz += 0.5f * timestep * vel[i].xyz;
}

// Newton's law, softened: a body pulls with mass * d / (|d|^2 + softening^2)^(3/2).
// On itself d is 0, so that needs no exception.
kernel void kick(global float4* vel, global const float4* pos, uint count, float timestep, float softening) {
  const uint i = get_global_id(0);
  const float3 here = pos[i].xyz;
  float3 acceleration = 0;
  for (uint j = 0; j < count; ++j) {
    const float3 d = pos[j].xyz - here;
    const float inverse = rsqrt(dot(d, d) + softening * softening);
    acceleration += pos[j].w * inverse * inverse * inverse * d;
  }
  vel[i].xyz += timestep * acceleration;
}

kernel void place_bodies(global float4* pos, global float4* vel, global uchar4* tint, int start, uint count,
                         uint seed) {
  const uint i = get_global_id(0);
  const Body body = starting_body(start, i, count, seed);
  pos[i] = body.pos;
  vel[i] = (float4)(body.vel, 0);
  tint[i] = convert_uchar4_sat((float4)(255 * body.color, 255));
}

kernel void place_sparks(global float4* spark_pos, global const float4* pos, uint count, uint sparks) {
  const uint i = get_global_id(0);
  surround_with_sparks(spark_pos, i, pos[i], count, sparks, count > 8192 ? 0.035f : 0.14f);
}
