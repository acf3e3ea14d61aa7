// A mesh from a kernel
//
// OpenGL draws a surface from three buffers: `vertices`, which are its points;
// `normals`, the direction that it faces at each, for the lighting; and `indices`, in
// which every three numbers name the vertices of a triangle. A kernel can fill them
// all, and `show mesh` draws them where they lie.
//
// This shell is a tube of `rings` rings, each of `around` vertices. Work-item (i, j)
// has vertex i of ring j, whose number is `j * around + i`. It also has the cell
// between that vertex, the next one round, and the two beside them on the next ring.
// Two triangles fill a cell, so cell n has `indices[6 * n]` and the five after it.
// Every work-item can work out where its output goes, and none needs an atomic.
//
// Figure: rings of 5, with cell 1 marked. Each ring ends where it began.
//
//   ring 2 | 10 11 12 13 14 (10)
//   ring 1 | 5 [6] [7] 8 9 (5)
//   ring 0 | 0 [1] [2] 3 4 (0)
//
// A triangle's front is the side from which its corners go anticlockwise. The figure
// shows the outside, so 1, 2, 7 faces out, and 1, 7, 2 faces in.
//
// The normal is at right angles to two tangents. For one, go from `v - STEP` to
// `v + STEP` on the surface; for the other, do the same with `u`. Their `cross`
// product, in that order, points outwards. Ask `shell_point` for these places: a
// neighbour's vertex may not have been written yet.
//
// Your task: the shell is unlit and full of holes.
//
// 1. Give each vertex its normal, of length 1, with 0 in the fourth lane.
// 2. Give each cell its second triangle, facing out.
// 3. Close the slit that runs along the tube.
//
// The check compares the vertices and normals with the solution's. The kernel `inspect`
// counts each cell's `good_triangles`, which should be 2; either diagonal will do.
//
// Hint: The first tangent is
// `shell_point(u, v + STEP, time) - shell_point(u, v - STEP, time)`. `cross` and
// `normalize` take `float3`.
//
// Hint: Cell 1 of the figure needs 1, 7, 6 as well. Cell 4 has the corners 4, 0, 5 and
// 9, so it needs a `%`. Only the last ring has no cells.
//
// Hint: With `next = j * around + (i + 1) % around`, the triangles are `n`, `next`,
// `next + around` and `n`, `next + around`, `n + around`.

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
//@ check vertices against="solutions/32-mesh.cl" tolerance=0.001
//@ check normals against="solutions/32-mesh.cl" tolerance=0.08
//@ check good_triangles against="solutions/32-mesh.cl"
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

  // TODO: find the normal, fill the whole cell, and close the ring.
  normals[n] = (float4)(0, 0, 1, 0);

  if (j == rings - 1 || i == around - 1) return;
  const int next = n + 1;
  indices[6 * n] = n;
  indices[6 * n + 1] = next;
  indices[6 * n + 2] = next + around;
}
