// Judges the mesh of `metaballs`: whether it is closed, and whether a lone ball has the volume of a sphere.

//@ param int side = 16
//@ param int balls = 1
//@ param float size = 0.5
//@ buffer float4 vertices[8 * side * side]
//@ buffer uint4 triangles[2 * len(vertices)]
//@ buffer uint totals[2]
//@ buffer int open_edges[len(triangles)]
//@ buffer float volume_error[1]
//@ run measure over=len(triangles)

// Each edge of a triangle must be walked once in each direction. An empty mesh proves nothing.
int open_edges_of(uint3 own, global const uint4* triangles, uint count) {
  int3 along = 0, against = 0;
  for (uint i = 0; i < count; ++i) {
    const uint3 t = triangles[i].xyz;
    along -= (own == t & own.yzx == t.yzx) | (own == t.yzx & own.yzx == t.zxy) | (own == t.zxy & own.yzx == t);
    against -= (own.yzx == t & own == t.yzx) | (own.yzx == t.yzx & own == t.zxy) | (own.yzx == t.zxy & own == t);
  }
  const int3 open = along != 1 | against != 1;
  return -(open.x + open.y + open.z);
}

kernel void measure(global int* open_edges, global float* volume_error, global const float4* vertices,
                    global const uint4* triangles, global const uint* totals, int balls, float size) {
  const uint i = get_global_id(0), count = totals[0];
  open_edges[i] = i < max(count, 1u) ? open_edges_of(triangles[i].xyz, triangles, count) : 0;
  if (i > 0 || balls > 1) return;

  // The sum of the tetrahedra between each triangle and the origin.
  float volume = 0;
  for (uint k = 0; k < count; ++k) {
    const uint4 t = triangles[k];
    volume += dot(vertices[t.x].xyz, cross(vertices[t.y].xyz, vertices[t.z].xyz)) / 6;
  }
  volume_error[0] = volume / (4 * M_PI_F / 3 * size * size * size) - 1;
}
