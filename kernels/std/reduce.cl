// Reduction and prefix sums over tiles of KS_TILE elements of type KS_T. A tile belongs to one work-item on
// a CPU and to one work-group of KS_GROUP on a GPU. The order of the operations depends on the length
// alone, so floating-point results repeat to the byte.

#ifdef KS_FP64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

typedef KS_T element;
#define IDENTITY ((element)(KS_IDENTITY))

element combine(element a, element b) {
  return KS_COMBINE;
}

#ifdef KS_CPU

kernel void reduce_tiles(global element* totals, global const element* values, ulong count) {
  const size_t first = get_global_id(0) * KS_TILE, end = min((ulong)first + KS_TILE, count);
  // Independent chains fill the vector unit, and round less than one long chain.
  element chains[16];
  for (int k = 0; k < 16; ++k) chains[k] = IDENTITY;
  size_t i = first;
  for (; i + 16 <= end; i += 16) {
#pragma unroll
    for (int k = 0; k < 16; ++k) chains[k] = combine(chains[k], values[i + k]);
  }
  element total = IDENTITY;
  for (; i < end; ++i) total = combine(total, values[i]);
  for (int k = 0; k < 16; ++k) total = combine(total, chains[k]);
  totals[get_global_id(0)] = total;
}

kernel void scan_tiles(global element* result, ulong result_count, global const element* values, ulong count,
                       global const element* before_tile, int inclusive) {
  const size_t tile = get_global_id(0), end = min((ulong)(tile + 1) * KS_TILE, result_count);
  const element base = tile > 0 ? before_tile[tile] : IDENTITY;
  element before = IDENTITY;
  for (size_t i = tile * KS_TILE; i < end; ++i) {
    const element after = i < count ? combine(before, values[i]) : before;
    result[i] = combine(base, inclusive ? after : before);
    before = after;
  }
}

#else

#define PER_ITEM (KS_TILE / KS_GROUP)

kernel void reduce_tiles(global element* totals, global const element* values, ulong count) {
  local element partial[KS_GROUP];
  const uint lane = get_local_id(0);
  element total = IDENTITY;
#pragma unroll
  for (int k = 0; k < PER_ITEM; ++k) {
    const size_t i = get_group_id(0) * KS_TILE + k * KS_GROUP + lane;
    if (i < count) total = combine(total, values[i]);
  }
  partial[lane] = total;
  for (uint reach = KS_GROUP / 2; reach > 0; reach /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lane < reach) partial[lane] = combine(partial[lane], partial[lane + reach]);
  }
  if (lane == 0) totals[get_group_id(0)] = partial[0];
}

// A gap after each run keeps the work-items in different banks.
#define STAGED(i) stage[(i) + (i) / PER_ITEM]

// Each work-item sums a short run, the group scans those sums by doubling, and each run is then filled in. The tile
// comes and goes by way of local memory, so that neighbouring work-items touch neighbouring addresses.
kernel void scan_tiles(global element* result, ulong result_count, global const element* values, ulong count,
                       global const element* before_tile, int inclusive) {
  local element stage[KS_TILE + KS_GROUP], partial[KS_GROUP];
  const uint lane = get_local_id(0);
  // From the last tile to the first, since the cache still holds what reduce_tiles read last.
  const size_t tile = get_num_groups(0) - 1 - get_group_id(0), first = tile * KS_TILE + lane;
  element run[PER_ITEM], total = IDENTITY;
#pragma unroll
  for (uint k = 0; k < PER_ITEM; ++k) run[k] = first + k * KS_GROUP < count ? values[first + k * KS_GROUP] : IDENTITY;
#pragma unroll
  for (uint k = 0; k < PER_ITEM; ++k) STAGED(k * KS_GROUP + lane) = run[k];
  barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
  for (uint k = 0; k < PER_ITEM; ++k) {
    run[k] = STAGED(lane * PER_ITEM + k);
    total = combine(total, run[k]);
  }
  partial[lane] = total;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint reach = 1; reach < KS_GROUP; reach *= 2) {
    if (lane >= reach) total = combine(partial[lane - reach], total);
    barrier(CLK_LOCAL_MEM_FENCE);
    partial[lane] = total;
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  element before = tile > 0 ? before_tile[tile] : IDENTITY;
  if (lane > 0) before = combine(before, partial[lane - 1]);
#pragma unroll
  for (uint k = 0; k < PER_ITEM; ++k) {
    const element after = combine(before, run[k]);
    STAGED(lane * PER_ITEM + k) = inclusive ? after : before;
    before = after;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
  for (uint k = 0; k < PER_ITEM; ++k) {
    if (first + k * KS_GROUP < result_count) result[first + k * KS_GROUP] = STAGED(k * KS_GROUP + lane);
  }
}

#endif
