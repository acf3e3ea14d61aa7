// Group size and the roofline, solved.
// A point stays in a variable through all the strokes, and the group steps along its row side by side.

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

  for (int x = me; x < resolution.x; x += get_local_size(0)) {
    float2 p = row[x];
    for (int stroke = 0; stroke < strokes; ++stroke) p = comb(p, stroke, time);
    row[x] = p;
  }
}
