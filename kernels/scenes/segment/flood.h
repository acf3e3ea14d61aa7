// A flood in four launches, however long and winding the region is.
// Spreading pixel by pixel would take as many steps as the longest path. Instead, every run of pixels within
// the bounds joins the runs that it touches, all at once, in a union-find forest. Node 0 stands for the
// seeds, and the region is whatever ends up in its tree. No work-item ever waits for another, so nothing can
// hang. Pixels are bits, 32 to a word, with the leftmost lowest. A run ends where its word does.
#pragma once

#define SEED_NODE 0

// A word, and the same shifted so that each bit holds the pixel to its left or its right.
typedef struct {
  uint left, here, right;
} Strip;

Strip strip_at(global const uint* bits, int x, int y, int words) {
  global const uint* word = bits + y * words + x;
  const Strip strip = {*word << 1 | (x > 0 ? word[-1] >> 31 : 0), *word,
                       *word >> 1 | (x + 1 < words ? word[1] << 31 : 0)};
  return strip;
}

bool has_pixel(global const uint* bits, int x, int y, int columns) {
  return bits[y * ((columns + 31) >> 5) + (x >> 5)] >> (x & 31) & 1;
}

int lowest_bit(uint bits) {
  return 31 - clz(bits & -bits);
}

// Runs start at least two bits apart, so a word needs only 16 nodes.
uint node_of_run(int word, int first_bit) {
  return 1 + 16 * word + (first_bit >> 1);
}

uint node_of_pixel(global const uint* candidates, int x, int y, int words) {
  const int word = y * words + (x >> 5);
  const uint gaps_below = ~candidates[word] & ((1u << (x & 31)) - 1);
  return node_of_run(word, 32 - clz(gaps_below));
}

// Others change the forest while we climb it. Any value that we may see is an ancestor, so that is harmless,
// but OpenCL 1.2 has no atomic load or store. Where a word is known to move whole, a volatile access is far
// cheaper.
#if defined(KS_CPU) || defined(KS_NVIDIA)
uint parent_of(volatile global uint* parent, uint node) {
  return parent[node];
}
void set_parent(volatile global uint* parent, uint node, uint ancestor) {
  parent[node] = ancestor;
}
#else
uint parent_of(volatile global uint* parent, uint node) {
  return atomic_or(&parent[node], 0);
}
void set_parent(volatile global uint* parent, uint node, uint ancestor) {
  atomic_xchg(&parent[node], ancestor);
}
#endif

// Points each node that it passes at its grandparent, which halves the climb for whoever comes next.
uint root_of(volatile global uint* parent, uint node) {
  uint above = parent_of(parent, node);
  while (above != node && above != SEED_NODE) {
    const uint further = parent_of(parent, above);
    if (further != above) set_parent(parent, node, further);
    node = above;
    above = further;
  }
  return above;
}

// The higher root goes under the lower, so there are no cycles and the seeds' node stays a root.
void unite(volatile global uint* parent, uint a, uint b) {
  while (true) {
    a = root_of(parent, a);
    b = root_of(parent, b);
    if (a == b) return;
    const uint high = max(a, b);
    if (atomic_cmpxchg(&parent[high], high, min(a, b)) == high) return;
  }
}

// Marks the pixels within the bounds, and makes each run a tree of its own.
kernel void classify(global uint* candidates, global uint* parent, global const ushort* grey, global const int2* bounds,
                     int columns) {
  const int x = get_global_id(0), y = get_global_id(1), word = y * ((columns + 31) / 32) + x;
  const int low = bounds->x, high = bounds->y, count = min(32, columns - 32 * x);
  global const ushort* pixels = grey + y * columns + 32 * x;
  uint bits = 0;
  if (count == 32) {
    const uint8 place = (uint8)(1, 2, 4, 8, 16, 32, 64, 128);
    uint8 lanes = 0;
#pragma unroll
    for (int i = 0; i < 4; ++i) {
      const int8 values = convert_int8(vload8(i, pixels));
      lanes |= as_uint8((values >= low) & (values <= high)) & place << 8 * i;
    }
    const uint4 four = lanes.lo | lanes.hi;
    bits = four.x | four.y | four.z | four.w;
  } else {
    for (int i = 0; i < count; ++i) bits |= (uint)(pixels[i] >= low && pixels[i] <= high) << i;
  }
  candidates[word] = bits;
  for (uint starts = bits & ~(bits << 1); starts; starts &= starts - 1) {
    const uint node = node_of_run(word, lowest_bit(starts));
    parent[node] = node;
  }
}

// The bounds always take in the seeds, so each lies in a run.
kernel void join_seeds(global uint* parent, global const uint* candidates, global const int2* seeds, int words) {
  const int2 seed = seeds[get_global_id(0)];
  unite(parent, SEED_NODE, node_of_pixel(candidates, seed.x, seed.y, words));
}

// Joins each of `pixels`, in the word at (x, y), to its neighbour at (dx, dy).
void join_towards(global uint* parent, global const uint* candidates, uint pixels, int dx, int dy, int x, int y,
                  int words) {
  for (; pixels; pixels &= pixels - 1) {
    const int column = 32 * x + lowest_bit(pixels);
    unite(parent, node_of_pixel(candidates, column, y, words), node_of_pixel(candidates, column + dx, y + dy, words));
  }
}

// Each mask leaves out the pairs that are joined by way of a neighbour anyway: in open country, nearly all.
kernel void join_runs(global uint* parent, global const uint* candidates, int connectivity, int words) {
  const int x = get_global_id(0), y = get_global_id(1);
  const Strip own = strip_at(candidates, x, y, words);
  join_towards(parent, candidates, own.here & own.left & 1, -1, 0, x, y, words);
  if (y == 0) return;
  const Strip up = strip_at(candidates, x, y - 1, words);
  join_towards(parent, candidates, own.here & up.here & ~(own.left & up.left), 0, -1, x, y, words);
  if (connectivity == 4) return;
  join_towards(parent, candidates, own.here & up.left & ~up.here & ~own.left, -1, -1, x, y, words);
  join_towards(parent, candidates, own.here & up.right & ~up.here & ~own.right, 1, -1, x, y, words);
}

kernel void collect(global uint* region, global uint* parent, global const uint* candidates, int words) {
  const int word = get_global_id(1) * words + get_global_id(0);
  uint kept = 0;
  for (uint rest = candidates[word]; rest;) {
    const uint run = rest & ~(rest + (rest & -rest));  // the carry runs through exactly the lowest run
    if (root_of(parent, node_of_run(word, lowest_bit(run))) == SEED_NODE) kept |= run;
    rest ^= run;
  }
  region[word] = kept;
}
