// Judges the sums of `flock` by having every bird look at every other: no grid and no sort.
// `error` is how far each bird's sums are from these.

//@ param int count = 1
//@ buffer float4 pos[count]
//@ buffer float4 vel[count]
//@ buffer float4 apart[count]
//@ buffer float4 together[count]
//@ buffer float4 along[count]
//@ buffer float error[count]

kernel void compare(global float* error, global const float4* pos, global const float4* vel, global const float4* apart,
                    global const float4* together, global const float4* along, int count) {
  const int i = get_global_id(0);
  const float reach = 2.5f / cbrt(count + 100.0f);
  float3 from_them = 0, to_them = 0;
  float4 motion = 0;
  for (int j = 0; j < count; ++j) {
    const float3 way = (pos[j].xyz - pos[i].xyz) / reach;
    const float weight = 1 - dot(way, way);
    if (j == i || weight <= 0) continue;
    from_them -= weight * weight * way / (dot(way, way) + 0.1f);
    to_them += weight * way;
    motion += weight * (float4)(vel[j].xyz - vel[i].xyz, 1);
  }
  error[i] = distance(from_them, apart[i].xyz) + distance(to_them, together[i].xyz) + distance(motion, along[i]);
}
