// The bounds of the flood: the mean, plus and minus `multiplier` sample deviations.
// All of it is in integers. A pixel that lies exactly on a bound is inside on every device, with or without
// doubles.
#pragma once

// Every kernel here runs in work-groups of TEAM, so `over=1` gives one whole group.
#define TEAM (KS_MAX_GROUP < 32 ? KS_MAX_GROUP : 32)
#define IN_TEAMS __attribute__((reqd_work_group_size(TEAM, 1, 1)))

// Sums are a ulong4 of the count, the sum, the sum of squares, and nothing.
ulong4 sums_of(ulong value) {
  return (ulong4)(1, value, value * value, 0);
}

// Work-item 0 gets the total.
ulong4 team_total(ulong4 own, local ulong4* shared) {
  shared[get_local_id(0)] = own;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_local_id(0) == 0) {
    for (int i = 1; i < TEAM; ++i) own += shared[i];
  }
  return own;
}

// From the top bits alone. Oclgrind 21.10 turns the usual `sum < a` into 255 here.
ulong carry_of(ulong a, ulong b, ulong sum) {
  return ((a & b) | ((a | b) & ~sum)) >> 63;
}

// Numbers of 256 bits, lowest word first.
ulong4 wide_plus(ulong4 a, ulong4 b) {
  ulong4 sum = a + b;
  sum.y += carry_of(a.x, b.x, sum.x);
  sum.z += carry_of(a.y, b.y, sum.y);
  sum.w += carry_of(a.z, b.z, sum.z);
  return sum;
}

ulong4 wide_times(ulong4 a, ulong b) {
  return wide_plus(a * b, (ulong4)(0, mul_hi(a.xyz, (ulong3)b)));
}

ulong4 wide_product(ulong a, ulong b, ulong c, ulong d) {
  return wide_times(wide_times(wide_times((ulong4)(a, 0, 0, 0), b), c), d);
}

bool wide_at_most(ulong4 a, ulong4 b) {
  return a.w != b.w ? a.w < b.w : a.z != b.z ? a.z < b.z : a.y != b.y ? a.y < b.y : a.x <= b.x;
}

// (value - mean)^2 <= multiplier^2 variance, with the divisions multiplied out. The multiplier is taken to
// four decimals, so that 0.1 means a tenth and not the float nearest to it.
bool is_within(int value, ulong4 sums, float multiplier) {
  const ulong n = sums.x, k = (ulong)rint(multiplier * 10000);
  const ulong apart = abs_diff(n * value, sums.y);
  const ulong4 left =
      wide_plus(wide_product(apart, apart, max(n - 1, 1UL), 10000 * 10000), wide_product(k * k, n, sums.y, sums.y));
  return wide_at_most(left, wide_product(k * k, n, n, sums.z));
}

bool has_variance(ulong4 sums) {
  return !wide_at_most(wide_product(sums.x, sums.z, 1, 1), wide_product(sums.y, sums.y, 1, 1));
}

// The lowest and highest values inside, widened to take in every seed. Without seeds, nothing is inside.
int2 bounds_of(ulong4 sums, float multiplier, global const ushort* grey, global const int2* seeds, int seed_count,
               int columns) {
  if (seed_count == 0) return (int2)(1, 0);
  // Each bound starts just across the mean, and moves out by ever smaller steps.
  int low = sums.y / sums.x + 1, high = (sums.y + sums.x - 1) / sums.x - 1;
  for (int stride = 1 << 16; stride > 0; stride /= 2) {
    if (low - stride >= 0 && is_within(low - stride, sums, multiplier)) low -= stride;
    if (high + stride <= 65535 && is_within(high + stride, sums, multiplier)) high += stride;
  }
  for (int s = 0; s < seed_count; ++s) {
    const int value = grey[seeds[s].y * columns + seeds[s].x];
    low = min(low, value);
    high = max(high, value);
  }
  return (int2)(low, high);
}

// The windows are pooled, so a pixel that lies in two counts twice.
kernel IN_TEAMS void bounds_from_seeds(global int2* bounds, global const ushort* grey, global const int2* seeds,
                                       int seed_count, int radius, float multiplier, int columns, int rows) {
  local ulong4 shared[TEAM];
  ulong4 sums = 0;
  for (int s = 0; s < seed_count; ++s) {
    const int2 first = max(seeds[s] - radius, (int2)0), last = min(seeds[s] + radius, (int2)(columns - 1, rows - 1));
    for (int y = first.y; y <= last.y; ++y) {
      for (int x = first.x + get_local_id(0); x <= last.x; x += TEAM) sums += sums_of(grey[y * columns + x]);
    }
  }
  sums = team_total(sums, shared);
  if (get_local_id(0) == 0) *bounds = bounds_of(sums, multiplier, grey, seeds, seed_count, columns);
}

// One work-group to a row.
kernel IN_TEAMS void measure_rows(global ulong4* row_sums, global const uint* region, global const ushort* grey,
                                  int columns) {
  local ulong4 shared[TEAM];
  const int y = get_global_id(1), words = (columns + 31) / 32;
  ulong count = 0, sum = 0, squares = 0;
  for (int x = get_local_id(0); x < words; x += TEAM) {
    const uint bits = region[y * words + x];
    count += popcount(bits);
    for (int i = 0; i < 32 - clz(bits); ++i) {
      const uint value = grey[y * columns + 32 * x + i] * (bits >> i & 1);
      sum += value;
      squares += value * value;
    }
  }
  const ulong4 sums = team_total((ulong4)(count, sum, squares, 0), shared);
  if (get_local_id(0) == 0) row_sums[y] = sums;
}

// Asks for another flood, unless the variance has vanished or the same bounds would give the same region.
kernel IN_TEAMS void bounds_from_region(global int2* bounds, global int* again, global const ulong4* row_sums,
                                        global const ushort* grey, global const int2* seeds, int seed_count,
                                        float multiplier, int columns, int rows) {
  local ulong4 shared[TEAM];
  ulong4 sums = 0;
  for (int y = get_local_id(0); y < rows; y += TEAM) sums += row_sums[y];
  sums = team_total(sums, shared);
  if (get_local_id(0) != 0 || !has_variance(sums)) return;
  const int2 next = bounds_of(sums, multiplier, grey, seeds, seed_count, columns);
  *again = any(next != *bounds);
  *bounds = next;
}
