// Divergence, solved.
// All four moves are one formula with different numbers, so the choice picks numbers rather than code.

//@ param int count = 4000000 cpu=600000 range=1..16000000 log "How many points"
//@ param bool plain = false "Use the plain kernel"
//@ buffer float2 pos[count]
//@ buffer uchar4 colors[count]
//@ view plane center=0,0.15 height=7
//@ run grow_plain if=plain group=32 cached
//@ run grow if=!plain group=32 cached
//@ show points pos color=colors brightness=0.3
//@ show screen tonemap=filmic bloom=0.2

//@ explain count=64 seed=4
//@ check with count=1009 seed=1
//@ check with count=1 seed=2 sanitize
//@ check with count=37 seed=3
//@ check with count=64 seed=4
//@ check cost grow active=0.95 "Let the choice pick numbers from a table, so that every lane runs the same instructions"
//@ check cost grow flops=17000 "Work out only the chosen move: making all four and keeping one is what the warp did already"
//@ check time against=self(plain=true)

#include "lesson_leaf.h"

float2 move_by_branches(float2 p, int choice) {
  if (choice == 0) return (float2)(0.12f * p.x, 0.5f * p.y - 1.4f);
  if (choice == 1)
    return (float2)(0.44f * p.x + 0.5f * p.y + 1.5f, -0.46f * p.x + 0.48f * p.y - 0.7f);
  if (choice == 2)
    return (float2)(0.44f * p.x - 0.5f * p.y - 1.5f, 0.46f * p.x + 0.48f * p.y - 0.7f);
  return (float2)(0.52f * p.x, 0.52f * p.y + 1.5f);
}

constant float2 shifts[4] = {{0, -1.4f}, {1.5f, -0.7f}, {-1.5f, -0.7f}, {0, 1.5f}};
constant float4 turns[4] = {{0.12f, 0, 0, 0.5f},
                            {0.44f, 0.5f, -0.46f, 0.48f},
                            {0.44f, -0.5f, 0.46f, 0.48f},
                            {0.52f, 0, 0, 0.52f}};

float2 move_by_table(float2 p, int choice) {
  const float4 m = turns[choice];
  return (float2)(dot(m.xy, p), dot(m.zw, p)) + shifts[choice];
}

kernel void grow_plain(global float2* pos, global uchar4* colors, int count,
                       uint seed) {
  const int i = get_global_id(0);
  if (i >= count) return;
  const uint choices = random_choices(i, seed);  // two bits for each move
  float2 p = (float2)(0);
  for (int move = 0; move < 16; ++move)
    p = move_by_branches(p, (choices >> (2 * move)) & 3);
  pos[i] = p;
  colors[i] = leaf_color(p);
}

kernel void grow(global float2* pos, global uchar4* colors, int count, uint seed) {
  const int i = get_global_id(0);
  if (i >= count) return;
  const uint choices = random_choices(i, seed);
  float2 p = (float2)(0);
  for (int move = 0; move < 16; ++move)
    p = move_by_table(p, (choices >> (2 * move)) & 3);
  pos[i] = p;
  colors[i] = leaf_color(p);
}
