// Drift, kick, drift, with Newton's law summed over all pairs. It starts from `nbody`'s bodies.

//@ param int count = 1
//@ param float timestep = 0.01
//@ param float softening = 0.04
//@ param int steps = 1
//@ buffer float scales[3]
//@ buffer float4 pos[count]
//@ buffer float4 vel[count]
//@ buffer float body_energy[count]
//@ buffer float energy[1]
//@ repeat steps
//@   run drift
//@   run kick
//@   run drift
//@ end
//@ run add_up

kernel void drift(global float4* pos, global const float4* vel, float timestep) {
  pos[get_global_id(0)] += (float4)(timestep / 2 * vel[get_global_id(0)].xyz, 0);
}

// pos.w is the mass. The energy is that in the middle of the kick, with half of each pair's potential.
kernel void kick(global float4* vel, global float* body_energy, global const float4* pos, int count, float timestep,
                 float softening, global const float* scales) {
  const int i = get_global_id(0);
  // An acceleration, times a length squared, over a mass. `nbody-textbook` has no scales.
  const float G = scales[0] == 0 ? 1 : scales[2] * scales[0] / scales[1] * scales[0];
  float3 acceleration = 0;
  float potential = 0;
  for (int j = 0; j < count; ++j) {
    if (j == i) continue;
    const float3 towards = pos[j].xyz - pos[i].xyz;
    const float r = sqrt(dot(towards, towards) + softening * softening);
    acceleration += G * pos[j].w / (r * r) * towards / r;
    potential -= G * pos[j].w / r;
  }
  const float3 midway = vel[i].xyz + timestep / 2 * acceleration;
  body_energy[i] = pos[i].w * (dot(midway, midway) + potential) / 2;
  vel[i] += (float4)(timestep * acceleration, 0);
}

kernel void add_up(global float* energy, global const float* body_energy, int count) {
  *energy = 0;
  for (int i = 0; i < count; ++i) *energy += body_energy[i];
}
