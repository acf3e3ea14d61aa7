// Random numbers with no state: Philox4x32-10 (Salmon, Moraes, Dror and Shaw, 2011) turns a counter and a key
// into 128 random bits. Count by particle, so that the result does not depend on which work-item runs first:
//
//   const float4 u = random_uniform(seed, get_global_id(0), frame);
#pragma once

uint4 philox(uint4 counter, uint2 key) {
#pragma unroll
  for (int turn = 0; turn < 10; ++turn) {
    const ulong a = 0xD2511F53UL * counter.x, b = 0xCD9E8D57UL * counter.z;
    counter = (uint4)((uint)(b >> 32) ^ counter.y ^ key.x, (uint)b, (uint)(a >> 32) ^ counter.w ^ key.y, (uint)a);
    key += (uint2)(0x9E3779B9u, 0xBB67AE85u);
  }
  return counter;
}

// Four random words. Each `draw` gives the same item new ones.
uint4 random_bits(uint seed, uint item, uint draw) {
  return philox((uint4)(item, draw, 0, 0), (uint2)(seed, 0));
}

// Four numbers between 0 and 1, never either, so that logarithms and reciprocals are safe.
float4 random_uniform(uint seed, uint item, uint draw) {
  return (convert_float4(random_bits(seed, item, draw) >> 9) + 0.5f) * 0x1p-23f;
}

// Four numbers from the standard normal distribution, by the Box-Muller transform.
float4 random_normal(uint seed, uint item, uint draw) {
  const float4 u = random_uniform(seed, item, draw);
  const float2 radius = sqrt(-2 * log(u.xy)), angle = 2 * M_PI_F * u.zw;
  return (float4)(radius * cos(angle), radius * sin(angle));
}

// A point on the unit sphere, evenly spread if `u` is two uniform numbers.
float3 sphere_point(float2 u) {
  const float z = 2 * u.x - 1, ring = sqrt(1 - z * z), angle = 2 * M_PI_F * u.y;
  return (float3)(ring * cos(angle), ring * sin(angle), z);
}
