// Readies a scene's buffers for OpenGL, which checks no index and no count: a bad one would make it read
// outside a buffer. Nothing here comes back to the host.

// A triangle with a bad index becomes one with no area. A negative int counts as very large.
kernel void check_triangles(global uint* checked, global const uint* indices, uint stride, uint triangles,
                            uint vertices) {
  const size_t i = get_global_id(0);
  if (i >= triangles) return;
  const uint a = indices[i * stride], b = indices[i * stride + 1], c = indices[i * stride + 2];
  const bool is_sound = a < vertices && b < vertices && c < vertices;
  checked[3 * i] = is_sound ? a : 0;
  checked[3 * i + 1] = is_sound ? b : 0;
  checked[3 * i + 2] = is_sound ? c : 0;
}

// Two triangles for each cell, a row at a time, so that a count can stop after any row.
kernel void triangulate_sheet(global uint* indices, uint2 size) {
  const uint x = get_global_id(0), y = get_global_id(1), here = y * size.x + x, above = here + size.x;
  if (x + 1 >= size.x || y + 1 >= size.y) return;
  indices += 6 * ((size_t)y * (size.x - 1) + x);
  indices[0] = here, indices[1] = here + 1, indices[2] = above;
  indices[3] = above, indices[4] = here + 1, indices[5] = above + 1;
}

float3 sheet_point(global const float* positions, uint lanes, uint2 size, uint x, uint y) {
  positions += lanes * ((size_t)y * size.x + x);
  return (float3)(positions[0], positions[1], lanes > 2 ? positions[2] : 0);
}

// Beside a hole the normal is 0, which tells the shader to take that of the triangle.
kernel void find_sheet_normals(global short4* normals, global const float* positions, uint lanes, uint2 size,
                               global const uint* count, int is_counted) {
  const uint x = get_global_id(0), y = get_global_id(1);
  if (is_counted) size.y = min(size.y, *count / size.x);  // later rows may hold anything
  if (x >= size.x || y >= size.y) return;
  const float3 along = sheet_point(positions, lanes, size, min(x + 1, size.x - 1), y) -
                       sheet_point(positions, lanes, size, max(x, 1u) - 1, y);
  const float3 across = sheet_point(positions, lanes, size, x, min(y + 1, size.y - 1)) -
                        sheet_point(positions, lanes, size, x, max(y, 1u) - 1);
  const float3 normal = cross(along, across);
  const float square = normal.x * normal.x + normal.y * normal.y + normal.z * normal.z;
  const float3 scaled = square > 0 && square < INFINITY ? normal * (32000 / sqrt(square)) : (float3)0;
  normals[(size_t)y * size.x + x] = convert_short4((int4)(convert_int3(scaled), 0));
}

// An element is `words` long, whatever its type.
void copy_element(global uint* to, size_t to_index, global const uint* from, size_t from_index, uint words) {
  for (uint w = 0; w < words; ++w) to[to_index * words + w] = from[from_index * words + w];
}

// A segment with a bad index gets ends that are NaN, which are not drawn.
kernel void gather_segments(global uint* ends, global const uint* from, uint words, uint segments,
                            global const uint* indices, uint stride, uint vertices) {
  const size_t i = get_global_id(0);
  if (i >= segments) return;
  const uint a = indices[i * stride], b = indices[i * stride + 1];
  if (a < vertices && b < vertices) {
    copy_element(ends, 2 * i, from, a, words);
    copy_element(ends, 2 * i + 1, from, b, words);
  } else {
    for (uint w = 0; w < 2 * words; ++w) ends[2 * i * words + w] = as_uint(NAN);
  }
}

kernel void gather_trails(global uint* ends, global const uint* from, uint words, uint segments, uint row_length) {
  const size_t i = get_global_id(0);
  if (i >= segments) return;
  const size_t start = i + (uint)i / (row_length - 1);
  copy_element(ends, 2 * i, from, start, words);
  copy_element(ends, 2 * i + 1, from, start + 1, words);
}

// The arguments of an indirect draw. A mesh has no solid: it is one instance of many vertices.
kernel void write_command(global uint* command, global const uint* count, int is_signed, uint most,
                          uint elements_in_row, uint rows_without_any, uint primitives_in_row, uint corners_of_solid) {
  if (get_global_id(0) > 0) return;
  const uint elements = is_signed && as_int(*count) < 0 ? 0 : min(*count, most);
  const uint primitives = sub_sat(elements / elements_in_row, rows_without_any) * primitives_in_row;
  command[0] = corners_of_solid > 0 ? corners_of_solid : 3 * primitives;
  command[1] = corners_of_solid > 0 ? primitives : 1;
  command[2] = command[3] = command[4] = 0;
}
