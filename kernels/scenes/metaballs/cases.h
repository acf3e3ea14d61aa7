// The triangles for each of the 256 ways in which a cube's corners can be inside, found by walking round the contours
// that the surface leaves on the cube's faces. A face's contours depend on its own corners alone, so the two cubes that
// share it agree, and the surface has no holes.
#pragma once

// A corner's number has a bit for each axis.
int3 corner_offset(int corner) {
  return (int3)(corner, corner >> 1, corner >> 2) & 1;
}

// An edge's number is 4 times its axis, plus where it lies on the next two axes.
int edge_between(int a, int b) {
  const int axis = (a ^ b) >> 1;
  return 4 * axis + ((a | a << 3) >> (axis + 1) & 3);
}

int edge_start(int edge) {
  const int bits = (edge & 3) << (edge / 4 + 1);
  return (bits | bits >> 3) & 7;
}

// A case has 4 bits for each edge of up to five triangles, and their number in the top 4.
int triangles_in(ulong edges) {
  return edges >> 60;
}

// An edge that the surface crosses, by its two corners.
typedef struct {
  int inner, outer;
} Crossing;

// The next crossing of a contour, which keeps the inside on its left. A face with two inside corners across a diagonal
// is ambiguous; the order of these tests cuts each off by itself.
Crossing next_crossing(Crossing at, int inside) {
  // Which of the edge's two faces lies ahead? Neighbouring corners are mirror images, so they turn opposite ways.
  const int axis = (at.inner ^ at.outer) >> 1, across = 1 << (axis + 1 + popcount(at.inner) % 2) % 3;
  const int by_inner = at.inner ^ across, by_outer = at.outer ^ across;
  if (!(inside >> by_inner & 1)) return (Crossing){at.inner, by_inner};
  if (!(inside >> by_outer & 1)) return (Crossing){by_inner, by_outer};
  return (Crossing){by_outer, at.outer};
}

// A bit for each of the two faces that a crossing lies on.
int faces_at(Crossing at) {
  return (at.inner & at.outer) << 3 | (7 & ~(at.inner | at.outer));
}

// Whether a fan from here keeps off the faces. A diagonal that lay in one might be the next cube's too, and four
// triangles would meet there.
bool can_fan_from(Crossing hub, int inside) {
  int on_its_faces = 0;
  Crossing at = next_crossing(hub, inside);
  for (; at.inner != hub.inner || at.outer != hub.outer; at = next_crossing(at, inside))
    on_its_faces += (faces_at(at) & faces_at(hub)) != 0;
  return on_its_faces == 2;  // its neighbours
}

// Fills each contour with a fan of triangles, anticlockwise as seen from outside.
kernel void derive_cases(global ulong* cases) {
  const int inside = get_global_id(0);
  ulong edges = 0, triangles = 0;
  int visited = 0;
  for (int edge = 0; edge < 12; ++edge) {
    const int a = edge_start(edge), b = a | 1 << edge / 4;
    if ((inside >> a & 1) == (inside >> b & 1) || visited >> edge & 1) continue;
    const Crossing hub = {inside >> a & 1 ? a : b, inside >> a & 1 ? b : a};
    if (!can_fan_from(hub, inside)) continue;

    Crossing at = next_crossing(hub, inside);
    while (true) {
      const int from = edge_between(at.inner, at.outer);
      at = next_crossing(at, inside);
      const int to = edge_between(at.inner, at.outer);
      visited |= 1 << from;
      if (to == edge) break;
      edges |= (ulong)(edge | from << 4 | to << 8) << 12 * triangles++;
    }
  }
  cases[inside] = edges | triangles << 60;
}
