// Drops of liquid metal that merge and part, made into triangles by marching cubes.
// Each ball adds a bump to a field, and the surface is where the field is 0. It crosses every edge of the grid that has
// one end inside and one outside: there lies a vertex, and the signs at a cube's corners say how to join them up.
// No work-item knows where its share of the mesh begins. So all count, a scan sums the counts, and then all write.

//@ param int side = 256 cpu=80 fit=64 choices=8,16,32,48,64,80,96,128,160,192,256,384,512 label="Grid size" "Grid points along each edge"
//@ param int balls = 44 range=1..64 "How many balls share the liquid"
//@ param float size = 0.56 range=0.25..0.65 "The radius of the largest ball, were it alone"
//@ param float reach = 2.2 range=1.5..3 "How many radii away a ball is felt"
//@ param float scatter = 0.5 range=0..1 "How far the balls stray from their stream"
//@ param float speed = 1 range=0..4 "How fast the stream runs"
//@ param float metal = 1 range=0..1 group=Look "From glassy wax to metal"
//@ param color first = #ffc478 group=Look "The colour of a third of the stream"
//@ param color second = #ff80a0 group=Look "The colour of the next third"
//@ param color third = #70dcf4 group=Look "The colour of the last third"
//@ param color room = #24345c group=Look "The colour of the studio's walls"
//@ param float glow = 0.1 cpu=0 fit range=0..1 group=Look "The halo round highlights"

//@ buffer ulong cases[256]
//@ buffer float8 sway[64]
//@ buffer float4 spheres[64] scratch
//@ buffer float4 paints[64] scratch
//@ buffer ulong slabs[side, 3] scratch
//@ buffer float field[side, side, side] scratch
// A work-item takes a run of 8 points along x. The counts are of vertices and triangles.
//@ buffer uint crossed[side / 8, side, side] scratch
//@ buffer uint2 counts[side / 8, side, side] scratch
//@ buffer uint2 starts[len(counts) + 1] scratch
// A surface grows with the square of the side. This would hold 64 balls apart, all of the largest size.
//@ buffer float4 vertices[8 * side * side] scratch
//@ buffer uint4 triangles[2 * len(vertices)] scratch
//@ buffer uint totals[2] scratch
//@ buffer float4 normals[len(vertices)] scratch
//@ buffer float4 colors[len(vertices)] scratch
//@ buffer float4 neighbours[len(vertices)] scratch

//@ setup derive_cases
//@ run move paused
//@ run sort_into_slabs paused
//@ run sum_field over=side/8,side,side paused
//@ run classify paused rate="cells",len(field)
//@ run std.scan(values=counts, result=starts) paused
//@ run emit(capacity=len(vertices)) over=side/8,side,side paused
//@ run dress cost=128 paused
//@ run paint_wall each=device.lanes,1 cached

// From this side the nearest triangles come first, and what they hide is never shaded.
//@ view orbit distance=2.5 pitch=4 yaw=180 fov=25
//@ show mesh vertices indices=triangles count=totals normals=normals color=colors vertex="metaballs/liquid.vert" fragment="metaballs/liquid.frag"
//@ show screen tonemap=filmic bloom=glow fit

//@ check with side=32 balls=1 resolution=67x41
//@ check with side=16 balls=64 size=0.65 reach=1.5 scatter=1 resolution=31x19 mouse=20,8 sanitize
//@ check open_edges by="checks/metaballs.cl" range=0..0
//@ check volume_error by="checks/metaballs.cl" range=-0.01..0.01
// A mirror magnifies the least difference in its slope.
//@ check screen tolerance=0.01 outliers=0.02

#include "metaballs/balls.h"
#include "metaballs/cases.h"
#include "metaballs/grid.h"

// The field is the sum of the bumps, less what one bump is at its ball's radius. The grid's walls always count as
// outside, which closes any surface that meets them.
kernel void sum_field(global float* field, global const float4* spheres, global const ulong* slabs, int side,
                      float reach) {
  const int3 start = own_run();
  const float3 place = place_of(convert_float3(start), side);
  const float8 x = place.x + convert_float8(ALONG_RUN) * spacing(side);
  float8 sum = 0;
  for (ulong near = balls_near(slabs, start, side); near; near &= near - 1) {
    const float4 ball = spheres[lowest_bit(near)];
    const float3 away = place - ball.xyz;
    const float8 distance2 = (x - ball.x) * (x - ball.x) + (away.y * away.y + away.z * away.z);
    const float8 nearness = max(1 - distance2 * (1 / square(reach * ball.w)), 0.0f);
    sum += BUMP(nearness);
  }
  const float at_surface = 1 - 1 / square(reach);
  ((global float8*)field)[run_index(start, side)] = (is_wall(start, side) ? 0 : sum) - BUMP(at_surface);
}

// Each point owns the three edges and the cube that begin at it.
kernel void classify(global uint* crossed, global uint2* counts, global const float* field, global const ulong* cases,
                     int side) {
  const int3 start = own_run();
  const uint4 signs = signs_round(field, start, side);
  const uint edges = crossed_edges(signs);
  uint triangles = 0;
  for (uint cubes = cut_cubes(signs); cubes; cubes &= cubes - 1)
    triangles += triangles_in(cases[corners_of(signs, lowest_bit(cubes))]);
  crossed[run_index(start, side)] = edges;
  counts[run_index(start, side)] = (uint2)(popcount(edges), triangles);
}

// The vertex on an edge comes after those of all earlier runs, and of the earlier edges of its own. So every cube
// round the edge finds the same one.
uint vertex_on(int3 point, int axis, global const uint2* starts, global const uint* crossed, int side) {
  const int run = run_index(point, side);
  return starts[run].x + popcount(crossed[run] & ((1u << (RUN * axis + point.x % RUN)) - 1));
}

kernel void emit(global float4* vertices, global uint4* triangles, global uint* totals, global const uint2* starts,
                 global const uint* crossed, global const float* field, global const ulong* cases, int side,
                 uint capacity) {
  const int3 start = own_run();
  const int run = run_index(start, side);
  // The sliders cannot fill the buffers. Should another field, nothing is drawn rather than a part.
  const uint2 total = starts[side / RUN * side * side];
  const bool fits = total.x <= capacity && total.y <= 2 * capacity;
  if (run == 0) vstore2(fits ? total.yx : 0, 0, totals);
  uint2 next = starts[run];
  if (!fits || next.y == starts[run + 1].y) return;

  for (uint edges = crossed[run]; edges; edges &= edges - 1) {
    const int edge = lowest_bit(edges);
    const int3 from = start + (int3)(edge % RUN, 0, 0), along = corner_offset(1 << edge / RUN);
    const float here = field[point_index(from, side)], there = field[point_index(from + along, side)];
    vertices[next.x++] =
        (float4)(place_of(convert_float3(from) + here / (here - there) * convert_float3(along), side), 1);
  }

  const uint4 signs = signs_round(field, start, side);
  for (uint cubes = cut_cubes(signs); cubes; cubes &= cubes - 1) {
    const int x = lowest_bit(cubes);
    ulong edges = cases[corners_of(signs, x)];
    for (int left = triangles_in(edges); left > 0; --left) {
      uint ends[3];
      for (int k = 0; k < 3; ++k, edges >>= 4) {
        const int edge = edges & 15;
        ends[k] = vertex_on(start + (int3)(x, 0, 0) + corner_offset(edge_start(edge)), edge / 4, starts, crossed, side);
      }
      triangles[next.y++] = (uint4)(ends[0], ends[1], ends[2], 0);
    }
  }
}

#include "metaballs/dress.h"
