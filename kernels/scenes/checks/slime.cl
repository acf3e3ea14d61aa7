// The rules of `slime` for one agent at a time, with the library's sines and no pointer, for a `side` of up to 768.
// It starts from the scene's agents and trail.

//@ param int count = 1
//@ param int side = 16
//@ param int steps = 1
//@ param float reach = 0
//@ param float crowd_reach = 0
//@ param float variety = 0
//@ param float fan = 0
//@ param float turn = 0
//@ param float stride = 0
//@ param float fading = 0
//@ param float spores = 0
//@ buffer float2 places[count]
//@ buffer float headings[(count + 7) / 8 * 8]
//@ buffer float trail[side, side * 9 / 16] pingpong
//@ repeat steps
//@   run walk(rows=trail.height) over=count
//@   run spread(rows=trail.height)
//@ end

#include "hash.h"

int cell_of(float2 place, int side, int rows) {
  const int2 cell = convert_int2(floor(place * side * 9 / 16));
  return (cell.y + rows) % rows * side + (cell.x + side) % side;
}

float2 direction(float angle) {
  return (float2)(cos(angle), sin(angle));
}

kernel void walk(global float2* places, global float* headings, global const float* trail, int side, int rows,
                 float reach, float crowd_reach, float variety, float fan, float turn, float stride, float spores,
                 uint seed, uint frame, uint iteration) {
  const uint i = get_global_id(0);
  float luck[5];
  for (int k = 0; k < 5; ++k) luck[k] = unit_float(hash(hash(hash(hash(seed) + 1024 * frame + iteration) + k) + i));
  const float2 size = (float2)(side, rows) / side * 16 / 9, turns = places[i] / size;
  const float age = frame / 4096.0f;
  const float hill =
      0.55f * sinpi(2 * (turns.x + turns.y + age)) + 0.45f * sinpi(2 * (2 * turns.x - turns.y - 2 * age));
  const float scale = 1 + 0.8f * variety * hill, crowding = 1 - 15 / (15 + trail[cell_of(places[i], side, rows)]);

  float scent[3];
  for (int k = 0; k < 3; ++k) {
    const float2 feeler = scale * mix(reach, crowd_reach, crowding) * direction(headings[i] + (k - 1) * radians(fan));
    scent[k] = trail[cell_of(places[i] + feeler, side, rows)];
  }
  if (scent[0] > fmax(scent[1], scent[2])) headings[i] -= radians(turn) * (0.5f + luck[0]);
  if (scent[2] > fmax(scent[1], scent[0])) headings[i] += radians(turn) * (0.5f + luck[0]);
  const float2 next = places[i] + scale * stride * (0.4f + crowding) * (0.6f + 0.8f * luck[1]) * direction(headings[i]);
  places[i] = luck[2] < spores ? size * (float2)(luck[3], luck[4]) : next - size * floor(next / size);
}

// Each cell counts its own agents, so there are no atomics.
kernel void spread(global float* trail_next, global const float* trail, global const float2* places, int count,
                   int side, int rows, float fading) {
  const int x = get_global_id(0), y = get_global_id(1), here = y * side + x;
  int agents = 0;
  for (int i = 0; i < count; ++i) agents += cell_of(places[i], side, rows) == here;
  const float spacing = 16.0f / 9 / side;
  const float laplacian =
      (trail[y * side + (x + 1) % side] + trail[y * side + (x + side - 1) % side] + trail[(y + 1) % rows * side + x] +
       trail[(y + rows - 1) % rows * side + x] - 4 * trail[here]) /
      (spacing * spacing);
  trail_next[here] = mix(trail[here] + 1e-6f * laplacian, (float)agents * side * rows / count, fading);
}
