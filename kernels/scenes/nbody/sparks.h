// The look: each body is drawn as several points, one for the star and the rest for a haze round it.
#pragma once

#include "hash.h"

// A body's first spark is the star. Few stars are bright, as in the sky.
kernel void tint_sparks(global uchar4* spark_tint, global const uchar4* tint, uint sparks) {
  const uint i = get_global_id(0);
  const float luck = unit_float(hash(i));
  const float light = sparks == 1 ? 0.15f : i % sparks == 0 ? 0.15f + 0.85f * pown(luck, 6) : 0.1f;
  spark_tint[i] = convert_uchar4(convert_float4(tint[i / sparks]) * light + 0.5f);
}

void surround_with_sparks(global float4* spark_pos, uint body, float4 star, uint count, uint sparks, float haze) {
  // With too few bodies for their hazes to merge, each draws its own in and shines as a star.
  const float reach = 2 * haze * clamp(count / 6144.0f, 0.2f, 1.0f);
  const uint first = body * sparks;
  spark_pos[first] = star;
  for (uint spark = first + 1; spark < first + sparks; ++spark) {
    // Three numbers that each thin out towards -1 and 1.
    const int4 bits = (int4)hash(spark) >> (int4)(0, 10, 20, 0);
    const float4 offset = convert_float4((bits & 31) - (bits >> 5 & 31)) / 31;
    spark_pos[spark] = star + reach * offset;
  }
}
