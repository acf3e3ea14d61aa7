// Group size and the roofline
//
// A device has two limits: the bytes that its memory moves in a second, and the flops,
// or operations on floats, that its cores do. Which one a kernel meets depends on its
// arithmetic intensity, which is its flops for each byte of global memory. Plot the
// best possible speed against that, and you get a slope and then a flat top: the
// roofline.
//
// Figure: the most GFLOP/s on a GPU of 500 GB/s and 8000 GFLOP/s.
//
//   flops a byte | 1 2 4 8 16 32 64
//   GFLOP/s      | (500) (1000) (2000) (4000) [8000] [8000] [8000]
//
// On the slope the cores wait for memory, and only moving fewer bytes helps. This paper
// is marbled by strokes of a comb, and `comb_once` is launched for each. It reads 8
// bytes, does about 20 flops and writes 8 bytes, so it is at the foot of the slope.
// Fuse the launches into one that keeps the point in a variable, and the same flops
// need the bytes of a single stroke.
//
// The top is only reached with full warps. A group is cut into warps of 32 work-items,
// or 64 on some GPUs, and groups never share one. So a group of 8 leaves three quarters
// of the lanes idle, and a group of 48 a quarter. A multiple of 64, up to 256, is a
// good first guess. The best size depends on the device, so a kernel should work with
// any.
//
// Your task: in `comb_fused`, one group has a whole row of points. So far its first
// work-item does them all, and makes only the first stroke.
//
// 1. Make strokes 0 to `strokes - 1`, in order, with one read and one write for each
//    point.
// 2. Share the row among the group, whatever its size, so that neighbouring work-items
//    take neighbouring points.
//
// The check counts bytes, sectors and busy lanes, in groups of sizes that it picks.
// Afterwards, press F8 or run `kernelscope explain` on your file. Tick `plain` to see
// the kernel's place on the roofline move, and change `team` to see lanes fall idle.
//
// Hint: `row[x] = comb(row[x], ...)` in a loop is one launch, but moves as many bytes
// as before. Copy the point into a `float2` first.
//
// Hint: In a group of 64, work-item 5 takes points 5, 69, 133 and so on. Were each to
// take a block of the row, their reads would not coalesce.
//
// Hint: Loop with `for (int x = me; x < resolution.x; x += get_local_size(0))`. Inside,
// read `row[x]`, loop over the strokes, and write it back.

//@ param int strokes = 8 range=1..16 "Strokes of the comb"
//@ param int team = 64 choices=1,8,16,32,48,64,128,256 "Work-items in a group"
//@ param bool plain = false "Launch a kernel for each stroke"
//@ buffer float2 points[width, height]
//@ run lay group=32,1
//@ repeat strokes
//@   run comb_once(stroke=iteration) if=plain group=32,1
//@ end
//@ run comb_fused if=!plain over=team,height group=team,1
//@ run draw group=32,1
//@ show screen size=800,450

//@ explain strokes=8 team=64 resolution=128x1
//@ check with strokes=5 team=8 resolution=61x37
//@ check with strokes=8 team=64 resolution=128x1
//@ check with strokes=2 team=8 resolution=19x2 sanitize
//@ check with strokes=11 team=64 resolution=301x7
//@ check points against="solutions/31-roofline.cl" tolerance=0.005
//@ check races optional
//@ check cost comb_fused active=0.8 "Fill the warps: every work-item of the group should take its share of the row"
//@ check cost comb_fused depth=700 "Use the whole group, however large: each work-item should have as few points as it can"
//@ check cost comb_fused sectors=10 "Let neighbouring work-items take neighbouring points"
//@ check cost comb_fused bytes=6144 "Keep the point in a variable between strokes: read it once, and write it once"

#include "lesson_marbling.h"  // has `comb`, and the kernels `lay` and `draw`

kernel void comb_once(global float2* points, int2 resolution, int stroke, float time) {
  const int x = get_global_id(0), i = get_global_id(1) * resolution.x + x;
  if (x < resolution.x) points[i] = comb(points[i], stroke, time);
}

kernel void comb_fused(global float2* points, int2 resolution, int strokes,
                       float time) {
  global float2* row = points + get_group_id(1) * resolution.x;
  const int me = get_local_id(0);

  // TODO: make all the strokes, and share the row out.
  if (me != 0) return;
  for (int x = 0; x < resolution.x; ++x) row[x] = comb(row[x], 0, time);
}
