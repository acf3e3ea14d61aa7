// What stands in for a set of bodies from afar: its mass, its centre, and how the mass is spread round that.
#pragma once

#include "plain_math.h"

typedef struct {
  float4 center;    // of mass; w is the mass
  float4 squares;   // the sums of m xx, m yy and m zz, from the centre; w is their sum
  float4 products;  // and those of m yz, m zx and m xy
} Moments;

// With the box round those of the bodies that have mass.
typedef struct {
  Moments moments;
  float4 low, high;
} Clump;

static inline Clump clump_of(float4 body) {
  return (Clump){{body, (float4)0, (float4)0}, body, body};
}

// The parallel axis theorem. It works from the gap between the centres, so bodies at one point give that very point.
static inline Clump merged(Clump a, Clump b) {
  const float mass_a = a.moments.center.w, mass_b = b.moments.center.w, mass = mass_a + mass_b;
  if (mass_b == 0) return a;
  if (mass_a == 0) return b;
  const float4 gap = (float4)(b.moments.center.xyz - a.moments.center.xyz, 0);
  const float share = mass_b / mass;
  const float4 weighted = mass_a * share * gap, squares = weighted * gap;
  return (Clump){{(float4)(a.moments.center.xyz + share * gap.xyz, mass),
                  a.moments.squares + b.moments.squares + (float4)(squares.xyz, squares.x + squares.y + squares.z),
                  a.moments.products + b.moments.products + weighted.yzxw * gap.zxyw},
                 LESSER(a.low, b.low),
                 GREATER(a.high, b.high)};
}
