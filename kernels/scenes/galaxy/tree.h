// Builds a binary radix tree over the sorted keys. As Karras (2012) showed, each cell can find its own bounds by
// binary search, so all are made at once, however deep the tree is.
//
// Every LEAF-th body is a marker, and has a leaf of its own. Two neighbouring leaves part where the keys between their
// markers differ most, which is on the face of an octree's cell. So the tree has the same size whatever the bodies do.
#pragma once

#include "moments.h"
#include "rough_math.h"

#define LEAF 16
#define NO_CHILDREN UINT_MAX
// A cell's children share at least one more bit of a key, or of a marker's number where the keys are equal.
#define DEEPEST 96

typedef struct {
  Moments moments;
  float radius2;    // the square of the distance from the centre within which all the mass lies
  float roughness;  // see opening_distance2
  uint first, end;  // its bodies
  uint children;    // the first of two
} Cell;

typedef struct {
  global const ulong* keys;
  int count;
} Markers;

// How many leading bits two markers have in common, or -1 if the second is past an end.
static inline int common_bits(Markers markers, int a, int b) {
  if (b < 0 || b >= markers.count) return -1;
  const ulong different = markers.keys[a * LEAF] ^ markers.keys[b * LEAF];
  return different ? clz(different) : 64 + clz(a ^ b);
}

// The farthest marker, going from `from` in a direction of 1 or -1, that has more than `bits` in common with it.
static inline int last_alike(Markers markers, int from, int direction, int bits) {
  int stride = 1, reach = 0;
  while (common_bits(markers, from, from + direction * stride) > bits) reach = stride, stride *= 2;
  for (stride /= 4; stride > 0; stride /= 2) {
    if (common_bits(markers, from, from + direction * (reach + stride)) > bits) reach += stride;
  }
  return from + direction * reach;
}

static inline uint start_of_leaf(Markers markers, int leaf, uint count) {
  if (leaf == 0) return 0;
  if (leaf == markers.count) return count;
  const int bits = common_bits(markers, leaf, leaf - 1);
  uint start = leaf * LEAF;
  while (bits < 64 && clz(markers.keys[start - 1] ^ markers.keys[leaf * LEAF]) > bits) --start;
  return start;
}

kernel void make_leaves(global Clump* clumps, global uint2* leaves, global const ulong* keys,
                        global const float4* sorted, uint leaf_count, uint count) {
  const int leaf = get_global_id(0);
  const Markers markers = {keys, leaf_count};
  const uint first = start_of_leaf(markers, leaf, count), end = start_of_leaf(markers, leaf + 1, count);
  Clump clump = clump_of(sorted[first]);
  for (uint i = first + 1; i < end; ++i) clump = merged(clump, clump_of(sorted[i]));
  clumps[leaf] = clump;
  leaves[leaf] = (uint2)(first, end);
}

// Above the leaves `clumps` holds a pyramid, each of whose levels merges eight of the level below. Any stretch of
// leaves is then a few pieces of it, and no cell has to wait for its children.
kernel void merge_level(global Clump* clumps, uint leaf_count, uint iteration) {
  uint below = 0, length = leaf_count;
  for (uint level = 0; level < iteration; ++level) below += length, length /= 8;
  const uint i = get_global_id(0);
  Clump clump = clumps[below + 8 * i];
  for (uint k = 1; k < 8; ++k) clump = merged(clump, clumps[below + 8 * i + k]);
  clumps[below + length + i] = clump;
}

static inline Clump clump_of_leaves(global const Clump* level, uint length, uint first, uint end) {
  Clump clump = clump_of(0);
  for (; first < end; level += length, length /= 8, first /= 8, end /= 8) {
    while (first < end && (first % 8 != 0 || end % 8 != 0))
      clump = merged(clump, level[first % 8 != 0 ? first++ : --end]);
  }
  return clump;
}

// Cells 2k and 2k + 1 are the two sides of the split after leaf k. The side before the last "split" is the root.
kernel void make_cells(global Cell* cells, global const Clump* clumps, global const uint2* leaves,
                       global const ulong* keys, uint leaf_count) {
  const Markers markers = {keys, leaf_count};
  const int split = get_global_id(0) / 2, side = get_global_id(0) % 2;
  const int nearest = split + side;
  const int farthest = last_alike(markers, nearest, 2 * side - 1, common_bits(markers, split, split + 1));
  const int first = min(nearest, farthest), last = max(nearest, farthest);

  const Clump clump = clump_of_leaves(clumps, leaf_count, first, last + 1);
  const float3 center = clump.moments.center.xyz, corner = GREATER(center - clump.low.xyz, clump.high.xyz - center);
  const float radius2 = dot3(corner, corner);
  cells[get_global_id(0)] = (Cell){
      .moments = clump.moments,
      .radius2 = radius2,
      .roughness = rough_power(clump.moments.squares.w, 0.4f) * rough_power(radius2, 0.2f),
      .first = leaves[first].x,
      .end = leaves[last].y,
      .children = first == last ? NO_CHILDREN : 2 * last_alike(markers, first, 1, common_bits(markers, first, last))};
}
