// Sharing a buffer with OpenGL, solved.
// The kernel writes vertices and colours in the very form that OpenGL draws.

//@ param int side = 1000 cpu=500 range=1..4000 log "The points are a grid of this many each way"
//@ buffer float4 vertices[side * side]
//@ buffer uchar4 colors[side * side]
//@ view orbit distance=3.6 pitch=55
//@ run shape
//@ show points vertices color=colors brightness=0.4
//@ show screen tonemap=filmic bloom=0.3

//@ explain side=7
//@ check with side=37
//@ check with side=1 sanitize
//@ check with side=7
//@ check cost shape stretch=24 "Write no loop over the points: work-item i writes vertex i and colour i"

#include "lesson_knot.h"

kernel void shape(global float4* vertices, global uchar4* colors, int side,
                  float time) {
  const int i = get_global_id(0);
  const float u = (float)i / (side * side);  // along the knot, from 0 to 1
  const float v = (float)(i % side) / side;  // round it
  vertices[i] = (float4)(knot_point(u, v, time), 1);
  colors[i] = convert_uchar4_sat(255 * (float4)(knot_color(u, v, time), 1));
}
