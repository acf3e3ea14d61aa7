// A mesh from a kernel, solved.
// Each work-item writes one vertex, its normal, and the two triangles of the cell beside it.

//@ param int around = 128 cpu=32 range=3..512 log "Vertices in a ring"
//@ param int rings = 2305 cpu=769 range=2..8000 log "Rings from the tip to the mouth"
//@ buffer float4 vertices[around * rings]
//@ buffer float4 normals[around * rings]
//@ buffer float4 colors[around * rings]
//@ buffer uint indices[6 * around * (rings - 1)]
//@ buffer int good_triangles[around, rings - 1]
//@ view orbit distance=3.5 pitch=10
//@ setup paint over=around,rings group=32,1
//@ run sea group=32,1 cached
//@ run build over=around,rings group=32,1
//@ run inspect group=32,1
//@ show mesh vertices indices=indices normals=normals color=colors

//@ explain around=7 rings=5 resolution=8x4
//@ check with around=13 rings=37
//@ check with around=7 rings=5 resolution=8x4 sanitize
//@ check with around=45 rings=2
//@ check races optional
//@ check cost build stretch=28 "Let each work-item write its own vertex, normal and cell, and no others"

#include "lesson_shell.h"  // has `shell_point`, and the other kernels

#define STEP 0.0001f

kernel void build(global float4* vertices, global float4* normals, global uint* indices,
                  int around, int rings, float time) {
  const int i = get_global_id(0), j = get_global_id(1), n = j * around + i;
  if (i >= around) return;
  const float u = (float)j / (rings - 1), v = (float)i / around;
  vertices[n] = (float4)(shell_point(u, v, time), 1);

  const float3 by_v = shell_point(u, v + STEP, time) - shell_point(u, v - STEP, time);
  const float3 by_u = shell_point(u + STEP, v, time) - shell_point(u - STEP, v, time);
  normals[n] = (float4)(normalize(cross(by_v, by_u)), 0);

  if (j == rings - 1) return;
  const int next = j * around + (i + 1) % around;
  indices[6 * n] = n;
  indices[6 * n + 1] = next;
  indices[6 * n + 2] = next + around;
  indices[6 * n + 3] = n;
  indices[6 * n + 4] = next + around;
  indices[6 * n + 5] = n + around;
}
