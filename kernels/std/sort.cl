// One pass of a stable radix sort, a byte of the key at a time. Each tile of KS_TILE keys counts its digits;
// a prefix sum over the counts, digit by digit and then tile by tile, tells each tile where its keys go.
// A tile belongs to one work-item on a CPU and to one work-group of KS_GROUP on a GPU.

#define DIGITS 256

// The bits of a key, as the unsigned type of its size.
typedef KS_KEY key_bits;
#define SIGN_BIT ((key_bits)1 << (8 * sizeof(key_bits) - 1))

uint digit_of(key_bits key, uint shift, uint mask) {
#if defined(KS_FLOAT_KEYS)
  key = key & SIGN_BIT ? ~key : key | SIGN_BIT;  // negative floats count backwards
#elif defined(KS_SIGNED_KEYS)
  key ^= SIGN_BIT;
#endif
  return (uint)(key >> shift) & mask;
}

#ifdef KS_VALUE
typedef KS_VALUE payload;
#define MOVE_VALUE(to, from) sorted_values[to] = values[from]
#else
typedef key_bits payload;
#define MOVE_VALUE(to, from)
#endif

#ifdef KS_CPU

kernel void count_digits(global uint* counts, global const key_bits* keys, ulong count, uint shift, uint mask) {
  const size_t tile = get_group_id(0), end = min((ulong)(tile + 1) * KS_TILE, count);
  uint found[DIGITS] = {0};
  for (size_t i = tile * KS_TILE; i < end; ++i) ++found[digit_of(keys[i], shift, mask)];
  for (uint digit = 0; digit < DIGITS; ++digit) counts[digit * get_num_groups(0) + tile] = found[digit];
}

kernel void move_keys(global key_bits* sorted_keys, global payload* sorted_values, global const key_bits* keys,
                      global const payload* values, global const uint* starts, ulong count, uint shift, uint mask) {
  const size_t tile = get_group_id(0), end = min((ulong)(tile + 1) * KS_TILE, count);
  uint next[DIGITS];
  for (uint digit = 0; digit < DIGITS; ++digit) next[digit] = starts[digit * get_num_groups(0) + tile];
  for (size_t i = tile * KS_TILE; i < end; ++i) {
    const key_bits key = keys[i];
    const uint place = next[digit_of(key, shift, mask)]++;
    sorted_keys[place] = key;
    MOVE_VALUE(place, i);
  }
}

#else

kernel void count_digits(global uint* counts, global const key_bits* keys, ulong count, uint shift, uint mask) {
  local uint found[DIGITS];
  const uint lane = get_local_id(0);
  const size_t tile = get_group_id(0), end = min((ulong)(tile + 1) * KS_TILE, count);
  for (uint digit = lane; digit < DIGITS; digit += KS_GROUP) found[digit] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (size_t i = tile * KS_TILE + lane; i < end; i += KS_GROUP) atomic_inc(&found[digit_of(keys[i], shift, mask)]);
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint digit = lane; digit < DIGITS; digit += KS_GROUP) counts[digit * get_num_groups(0) + tile] = found[digit];
}

#define WORDS ((KS_GROUP + 31) / 32)

// The group takes a key each. Every work-item sets its own bit in the roll of its digit, so the bits below
// that one count the equal digits that came before: a rank that keeps the order, with no race.
kernel void move_keys(global key_bits* sorted_keys, global payload* sorted_values, global const key_bits* keys,
                      global const payload* values, global const uint* starts, ulong count, uint shift, uint mask) {
  local uint next[DIGITS];
  local uint roll[WORDS][DIGITS];
  const uint lane = get_local_id(0), my_word = lane / 32, my_bit = 1u << lane % 32;
  const size_t tile = get_group_id(0), end = min((ulong)(tile + 1) * KS_TILE, count);
  for (uint digit = lane; digit < DIGITS; digit += KS_GROUP) {
    next[digit] = starts[digit * get_num_groups(0) + tile];
    for (uint word = 0; word < WORDS; ++word) roll[word][digit] = 0;
  }
  for (size_t first = tile * KS_TILE; first < end; first += KS_GROUP) {
    const size_t i = first + lane;
    const key_bits key = i < end ? keys[i] : 0;
    const uint digit = digit_of(key, shift, mask);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (i < end) atomic_or(&roll[my_word][digit], my_bit);
    barrier(CLK_LOCAL_MEM_FENCE);
    uint rank = 0, equals = 0;
#pragma unroll
    for (uint word = 0; word < WORDS; ++word) {
      const uint bits = roll[word][digit];
      if (word == my_word) rank = equals + popcount(bits & (my_bit - 1));
      equals += popcount(bits);
    }
    const uint place = next[digit] + rank;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (i < end) {
      sorted_keys[place] = key;
      MOVE_VALUE(place, i);
    }
    if (i < end && rank + 1 == equals) {
      next[digit] = place + 1;
      for (uint word = 0; word < WORDS; ++word) roll[word][digit] = 0;
    }
  }
}

#endif
