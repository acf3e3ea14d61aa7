// A step in time is drift, kick, drift: the leapfrog, which is symplectic, needs one force sum and keeps no force
// from step to step. The force sum comes between `drift` and `kick_and_drift`, and turns `midway` into `field`.
#pragma once

#include "gravity.h"
#include "plain_math.h"

// A body beyond the bounds pulls with nothing that a float could show, and within them a distance can be squared.
float4 scaled_body(float4 body, global const float* scales) {
  const float4 scaled = body * (float4)((float3)(1 / scales[LENGTH]), 1 / scales[MASS]);
  return LESSER(GREATER(scaled, (float4)-1e18f), (float4)1e18f);
}

kernel void drift(global float4* midway, global const float4* pos, global const float4* vel, global const float* scales,
                  uint count, float timestep) {
  const uint i = get_global_id(0);
  midway[i] = i < count ? scaled_body(pos[i] + (float4)(0.5f * timestep * vel[i].xyz, 0), scales) : (float4)0;
}

// Kahan's sum. A short step changes only the last digits of a float, or none, so what it loses is carried over.
void add_with_carry(global float4* sum, global float4* carry, float3 change) {
#pragma OPENCL FP_CONTRACT OFF
  const float4 before = *sum, owed = *carry + (float4)(change, 0), after = before + owed;
  *sum = after;
  *carry = owed - (after - before);
}

// Energy is measured in the middle of the step, where the force sum gives the potential almost for free.
kernel void kick_and_drift(global float4* pos, global float4* vel, global float4* pos_carry, global float4* vel_carry,
                           global float* body_energy, global const float4* field, global const float* scales,
                           float timestep) {
  const uint i = get_global_id(0);
  const float3 kick = timestep * scales[ACCELERATION] * field[i].xyz, mean_velocity = vel[i].xyz + 0.5f * kick;
  add_with_carry(vel + i, vel_carry + i, kick);
  add_with_carry(pos + i, pos_carry + i, timestep * mean_velocity);
  const float potential = scales[ACCELERATION] * scales[LENGTH] * field[i].w;
  body_energy[i] = scaled_body(pos[i], scales).w * (0.5f * dot(mean_velocity, mean_velocity) + potential);
}

// Another softening is another energy, so the comparison starts again.
kernel void compare_energy(global float* energy_drift, global float* energy, global float4* baseline,
                           global const float* energy_per_mass, global const float* scales, float softening) {
  const bool started = baseline->z != 0;
  if (!started || baseline->y != softening) *baseline = (float4)(*energy_per_mass, softening, 1, 0);
  *energy_drift = baseline->x == 0 ? 0 : (*energy_per_mass - baseline->x) / fabs(baseline->x);
  *energy = *energy_per_mass * scales[MASS];
}
