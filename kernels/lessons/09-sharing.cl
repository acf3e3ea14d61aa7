// Sharing a buffer with OpenGL
//
// What does the host do all this while? It picks a device, and makes a context to own
// memory there and a queue to take commands. It compiles your text with
// `clBuildProgram`, and makes buffers with `clCreateBuffer`. In each frame it calls
// `clSetKernelArg` and `clEnqueueNDRangeKernel`, which launches.
//
// But the window is drawn by OpenGL, which has buffers of its own. The plain way across
// is to copy: from the device to the host, and from the host to OpenGL, though both may
// live on the same card. Sharing skips that. OpenGL makes a buffer, and OpenCL wraps
// it, once; then in each frame they take turns:
//
// 1. Create, once: `clCreateFromGLBuffer`
// 2. Acquire, when OpenGL has finished: `clEnqueueAcquireGLObjects`
// 3. Run the kernels: `clEnqueueNDRangeKernel`
// 4. Release, so that OpenGL may draw: `clEnqueueReleaseGLObjects`
//
// Your task: with no host in between to convert anything, the kernel must write just
// what OpenGL reads. A vertex is a `float4` of x, y, z and 1. A colour is a `uchar4` of
// red, green, blue and 255, each from 0 to 255. Fill them from `knot_point(u, v, time)`
// and `knot_color(u, v, time)`. Each gives a `float3`; the colours run from 0 to 1, and
// beyond in the highlights. Vectors cannot be cast. `convert_uchar4(rgba)` converts
// each lane, and `convert_uchar4_sat(rgba)` also holds it within the range. Use the
// second: some devices forgive the first, and yours may, but others wrap round.
//
// Then measure, in the window. Under Controls, set `renderer` to `points`, so that
// OpenGL draws these two buffers, and `transport` to `copy`. Double `side`, and read
// the timings below: four times the bytes cross, 20 a point to the host and 20 on to
// OpenGL. Now choose `shared`: the copy gives way to an acquire and a release, whatever
// the size.
//
// Only a device that also draws the window can share. A CPU device can only copy, and
// the panel will say so. There, the copy's time is what sharing would save you.
//
// Here are the four steps in Kernelscope's own source. It is C++, and the task does not
// need it; `cl::BufferGL` calls `clCreateFromGLBuffer`. You will write these calls
// yourself in the chapter on the host.
//
// Host code: sharing
//
// Hint: Add a fourth lane to a `float3` as in `(float4)(rgb, 1)`.
//
// Hint: Scale the colour to 255 while it is still made of floats. Without `_sat`, 260
// may wrap round to 4.
//
// Hint: The colour is `convert_uchar4_sat(255 * (float4)(knot_color(u, v, time), 1))`.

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
//@ check vertices against="solutions/09-sharing.cl" tolerance=0.001 frames=1
//@ check vertices against="solutions/09-sharing.cl" tolerance=0.001 frames=4
//@ check colors against="solutions/09-sharing.cl" tolerance=1 frames=4
//@ check cost shape stretch=24 "Write no loop over the points: work-item i writes vertex i and colour i"

#include "lesson_knot.h"

kernel void shape(global float4* vertices, global uchar4* colors, int side,
                  float time) {
  const int i = get_global_id(0);
  const float u = (float)i / (side * side);  // along the knot, from 0 to 1
  const float v = (float)(i % side) / side;  // round it
  // TODO: this is a flat grey sheet. Tie it into the knot, and colour it.
  vertices[i] = (float4)(2 * u - 1, 0, 2 * v - 1, 1);
  colors[i] = (uchar4)(90, 90, 90, 255);
}
