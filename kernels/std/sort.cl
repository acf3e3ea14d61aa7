// One pass of a stable radix sort, a byte of the key at a time. Each tile of KS_TILE keys counts its digits;
// a prefix sum over the counts, digit by digit and then tile by tile, tells each tile where its keys go.
// A tile belongs to one work-item on a CPU and to one work-group of KS_GROUP on a GPU.

#define DIGITS 256

// The bits of a key, as the unsigned type of its size.
typedef KS_KEY key_bits;
#define SIGN_BIT ((key_bits)1 << (8 * sizeof(key_bits) - 1))

// It sorts after every other, and so fills up the last tile.
#if defined(KS_FLOAT_KEYS) || defined(KS_SIGNED_KEYS)
#define LAST_KEY ((key_bits)~SIGN_BIT)
#else
#define LAST_KEY ((key_bits)-1)
#endif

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
#else
typedef key_bits payload;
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
#ifdef KS_VALUE
    sorted_values[place] = values[i];
#endif
  }
}

#else

#define PER_ITEM (KS_TILE / KS_GROUP)
#define EACH_KEY _Pragma("unroll") for (uint k = 0; k < PER_ITEM; ++k)
#define EACH_DIGIT for (uint digit = get_local_id(0); digit < DIGITS; digit += KS_GROUP)

kernel __attribute__((reqd_work_group_size(KS_GROUP, 1, 1))) void count_digits(global uint* counts,
                                                                               global const key_bits* keys, ulong count,
                                                                               uint shift, uint mask) {
  local uint found[DIGITS];
  const size_t tile = get_group_id(0);
  const uint item = get_local_id(0), length = min((ulong)KS_TILE, count - tile * KS_TILE);
  key_bits own[PER_ITEM];
  EACH_KEY own[k] = k * KS_GROUP + item < length ? keys[tile * KS_TILE + k * KS_GROUP + item] : 0;
  EACH_DIGIT found[digit] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  EACH_KEY {
    if (k * KS_GROUP + item < length) atomic_inc(&found[digit_of(own[k], shift, mask)]);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  EACH_DIGIT counts[digit * get_num_groups(0) + tile] = found[digit];
}

// Work-items rank their keys in teams, which have a bit for each in a uint. On NVIDIA a team is a warp.
#define TEAM (KS_GROUP < 32 ? KS_GROUP : 32)
#define TEAMS (KS_GROUP / TEAM)

#if defined(KS_NVIDIA) && KS_GROUP >= 32

#include "warp.h"
#define team_barrier warp_barrier

// Which members of the team hold this digit.
static inline uint members_with(uint digit, local uint* roll) {
  uint members = ~0u;
#pragma unroll
  for (uint bit = 1; bit < DIGITS; bit *= 2) members &= lanes_that_agree(digit & bit);
  return members;
}

#else

#define team_barrier() barrier(CLK_LOCAL_MEM_FENCE)

// Each member signs the roll of its digit.
static inline uint members_with(uint digit, local uint* roll) {
  const uint own_bit = 1u << get_local_id(0) % TEAM;
  atomic_or(roll + digit, own_bit);
  team_barrier();
  const uint members = roll[digit];
  team_barrier();
  if ((members & (own_bit - 1)) == 0) roll[digit] = 0;
  return members;
}

#endif

// The tile is first sorted in local memory. Keys with one digit then lie side by side, as they will in global memory,
// and neighbouring work-items write neighbouring addresses.
kernel __attribute__((reqd_work_group_size(KS_GROUP, 1, 1))) void move_keys(
    global key_bits* sorted_keys, global payload* sorted_values, global const key_bits* keys,
    global const payload* values, global const uint* starts, ulong count, uint shift, uint mask) {
  local union {
    uint rolls[TEAMS][DIGITS];
    key_bits keys[KS_TILE];
    payload values[KS_TILE];
  } stage;
  local uint seen[TEAMS][DIGITS], totals[DIGITS], sixteens[DIGITS / 16], to_global[DIGITS];
  const size_t tile = get_group_id(0);
  const uint item = get_local_id(0), team = item / TEAM, earlier_members = (1u << item % TEAM) - 1;
  const uint first = team * TEAM * PER_ITEM + item % TEAM, length = min((ulong)KS_TILE, count - tile * KS_TILE);
  keys += tile * KS_TILE + first, values += tile * KS_TILE + first;

  key_bits own[PER_ITEM];
  EACH_KEY own[k] = first + k * TEAM < length ? keys[k * TEAM] : LAST_KEY;
  EACH_DIGIT to_global[digit] = starts[digit * get_num_groups(0) + tile];
  for (uint digit = item % TEAM; digit < DIGITS; digit += TEAM) seen[team][digit] = stage.rolls[team][digit] = 0;
  team_barrier();

  // How many of the team's keys with the same digit come before each. That keeps the order, with no race.
  uint places[PER_ITEM];
  EACH_KEY {
    const uint digit = digit_of(own[k], shift, mask), before = seen[team][digit];
    const uint members = members_with(digit, stage.rolls[team]);
    places[k] = before + popcount(members & earlier_members);
    if ((members & earlier_members) == 0) seen[team][digit] = before + popcount(members);
    team_barrier();
  }

  // A prefix sum, digit by digit and then team by team, turns `seen` into places in the tile.
  barrier(CLK_LOCAL_MEM_FENCE);
  EACH_DIGIT {
    uint total = 0;
    for (uint other = 0; other < TEAMS; ++other) total += seen[other][digit];
    totals[digit] = total;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint row = item; row < DIGITS / 16; row += KS_GROUP) {
    uint total = 0;
    for (uint column = 0; column < 16; ++column) total += totals[16 * row + (column + row) % 16];
    sixteens[row] = total;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  EACH_DIGIT {
    uint place = 0;
    for (uint i = 0; i < 15; ++i)
      place += (i < digit / 16 ? sixteens[i] : 0) + (i < digit % 16 ? totals[digit / 16 * 16 + i] : 0);
    to_global[digit] -= place;
    for (uint other = 0; other < TEAMS; ++other) {
      const uint theirs = seen[other][digit];
      seen[other][digit] = place;
      place += theirs;
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  EACH_KEY {
    places[k] += seen[team][digit_of(own[k], shift, mask)];
    stage.keys[places[k]] = own[k];
  }
#ifdef KS_VALUE
  payload carried[PER_ITEM];
  EACH_KEY carried[k] = first + k * TEAM < length ? values[k * TEAM] : (payload)0;
#endif
  barrier(CLK_LOCAL_MEM_FENCE);
  uint targets[PER_ITEM];
  EACH_KEY {
    const uint place = k * KS_GROUP + item;
    targets[k] = to_global[digit_of(stage.keys[place], shift, mask)] + place;
    if (place < length) sorted_keys[targets[k]] = stage.keys[place];
  }
#ifdef KS_VALUE
  barrier(CLK_LOCAL_MEM_FENCE);
  EACH_KEY stage.values[places[k]] = carried[k];
  barrier(CLK_LOCAL_MEM_FENCE);
  EACH_KEY {
    if (k * KS_GROUP + item < length) sorted_values[targets[k]] = stage.values[k * KS_GROUP + item];
  }
#endif
}

#endif
