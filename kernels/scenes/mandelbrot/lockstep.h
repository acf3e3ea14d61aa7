// Perturbation on a CPU. The pixels of a tile go along the reference as one group: each move is chosen once, for the
// largest dz among them, and then made a packet at a time. Those that are rebased wait, and set out from the start
// of the reference together when the rest are through.
#pragma once

#include "tile.h"

// A group parts when some of it could leap this many times as far as the rest can go.
#define PARTING_RATIO 8
#define MOVE_COST 6  // in plain steps

INLINE int greatest_lane(int16 lanes) {
  const int8 eight = max(lanes.lo, lanes.hi);
  const int4 four = max(eight.lo, eight.hi);
  return max(max(four.x, four.y), max(four.z, four.w));
}

// The least and the greatest power of dz in the group.
int2 power_range(global const tile_t* tile) {
  const int one = tile->power[tile->first];
  intn least = one, most = one;
  for (uint i = tile->first; i < tile->count; i += LANES) {
    const intn powers = LANE_INDEX < tile->count - i ? convert_intn(load_lanes(tile->power + i)) : one;
    least = min(least, powers), most = max(most, powers);
  }
  return (int2)(-greatest_lane(-least), greatest_lane(most));
}

// Leaves behind, for later, the pixels whose power is below `bound`.
void part_group(global tile_t* tile, int bound) {
  for (uint i = tile->first; i < tile->count; ++i) {
    if (tile->power[i] >= bound) continue;
    copy_pixel(tile, i, SPARE);
    copy_pixel(tile, tile->first, i);
    copy_pixel(tile, SPARE, tile->first);
    tile->places[tile->first++] = tile->m;
  }
}

// Takes up the pixels that were last left behind, or else those that wait. Returns false if there are none.
bool next_group(global tile_t* tile) {
  if (tile->count > 0) {
    tile->m = tile->places[tile->count - 1];
    while (tile->first > 0 && tile->places[tile->first - 1] == tile->m) --tile->first;
  } else {
    copy_pixels(tile, WAITING, 0, tile->waiting);
    tile->count = tile->waiting, tile->waiting = 0, tile->m = 0;
  }
  return tile->count > 0;
}

// At the end of the reference.
void rebase_group(global tile_t* tile, const reference_t* reference) {
  const widen Z = in_each_lane(wide_reference(reference, tile->m));
  for (uint i = tile->first; i < tile->count; i += LANES) {
    const packet_t packet = load_packet(tile, i);
    store_dz(tile, i, sum_of_lanes(Z, packet.dz));
    store_lanes(packet.lead + tile->m, tile->lead + i);
  }
  copy_pixels(tile, tile->first, WAITING + tile->waiting, tile->count - tile->first);
  tile->waiting += tile->count - tile->first;
  tile->count = tile->first;
}

// Takes pixel i out of the group, at place m. Unless it is inside, it has escaped or must be rebased.
void retire(global tile_t* tile, uint i, uint m, bool is_inside, const picture_t* picture) {
  const wide_t dz = wide_of(complex_of(tile->x[i], tile->y[i]), tile->power[i]);
  const wide_t z = wide_sum(wide_reference(&picture->reference, m), dz);
  const complex_t plain = narrowed(z);
  if (is_inside || z.power >= 0) {
    const uint count = is_inside ? 0 : tile->lead[i] + m;
    if (tile->index[i] != NOWHERE) hand_in(tile->index[i], count, (float2)((float)plain.x, (float)plain.y), picture);
  } else {
    set_dz(tile, i, z);
    tile->lead[i] += m;
    copy_pixel(tile, i, WAITING + tile->waiting++);
  }
  copy_pixel(tile, --tile->count, i);
}

// Below this gain a pixel is inside. Outside, the derivative is least in the narrows at the root of a bulb, and even
// there it falls only as the square of the steps.
long least_gain(const picture_t* picture) {
  const int bits = 32 - clz(picture->reference.iterations);
  return picture->julia || BURNING_SHIP ? LONG_MIN : -2 * (2 * bits + 8) * ONE_BIT;
}

typedef struct {
  enum { LEAP, COAST, WALK, WIDE_STEP } kind;
  uint end;   // the place that it leads to
  long gain;  // what it adds to each pixel's, where the packets do not work that out
} move_t;

move_t plan_leap(uint m, uint span, const reference_t* reference) {
  const uint index = leap_index(m, span);
  const double2 A = as_double4(reference->leaps[2 * index]).lo;
  const long gain = LOG2_OR_MORE(as_long(A.x * A.x + A.y * A.y)) + 2 * ONE_BIT * reference->leap_powers[index].x;
  return (move_t){LEAP, m + span * SHORTEST_LEAP, gain};
}

// Steps to the end of the stretch, where long leaps begin. By following a bound on |dz| once for the whole group, we
// can often spare each pixel its tests.
move_t plan_steps(uint m, uint last, int dz_power, int dc_power, const reference_t* reference) {
  const uint farthest = min(last, m + STRETCH - (m - 1) % STRETCH);
  const double dc = scaled(3, max(dc_power, -500));
  double dz = scaled(3, max(dz_power, -500)), gain = 1;
  bool coasts = true;
  uint end = m;
  for (; end < farthest && !is_tiny(end, reference); ++end) {
    if (!coasts) continue;
    const double Z = sqrt(norm(plain_reference(reference, end))), most_size = (Z + dz) * (Z + dz);
    coasts = dz < 0.25 * Z && most_size <= reference->limit;
    gain *= 4 * most_size;
    dz = (2 * Z + dz) * dz + dc;
  }
  if (end == m) return (move_t){WIDE_STEP, m + 1, 0};
  return coasts ? (move_t){COAST, end, LOG2_OR_MORE(as_long(gain))} : (move_t){WALK, end, 0};
}

void move_group(global tile_t* tile, move_t move, const picture_t* picture) {
  const reference_t* reference = &picture->reference;
  const uint m = tile->m, first = tile->first;
  const long caught = least_gain(picture);
  // Backwards, so that a pixel which fills a gap has made its move already.
  for (uint left = (tile->count - first + LANES - 1) / LANES; left > 0; --left) {
    const uint i = first + (left - 1) * LANES;
    const uint in_group = (1 << min(tile->count - i, (uint)LANES)) - 1;  // a bit for each lane
    packet_t packet = load_packet(tile, i);
    longn reached = move.end;
    switch (move.kind) {
      case LEAP: leap_packet(&packet, leap_index(m, (move.end - m) / SHORTEST_LEAP), reference); break;
      case COAST: coast_packet(&packet, m, move.end, reference); break;
      case WALK: reached = walk_packet(&packet, in_group, m, move.end, reference); break;
      case WIDE_STEP: reached = step_packet(&packet, m, reference); break;
    }
    packet.gain += move.gain;
    store_dz(tile, i, packet.dz);
    store_lanes(packet.gain, tile->gain + i);

    const longn inside = (packet.lead + reached > reference->iterations) | (packet.gain < caught);
    for (uint leaving = lane_bits(inside | (reached != move.end)) & in_group; leaving != 0;) {
      const uint lane = take_last_lane(&leaving);
      retire(tile, i + lane, ((const long*)&reached)[lane], ((const long*)&inside)[lane], picture);
    }
  }
  tile->m = move.end;
}

// Makes the group's next move, and returns what that cost each pixel.
uint advance(global tile_t* tile, const picture_t* picture) {
  const reference_t* reference = &picture->reference;
  const uint m = tile->m, last = m > reference->first_end ? reference->second_end : reference->first_end;
  if (m == last) {
    rebase_group(tile, reference);
    return MOVE_COST;
  }

  const int2 powers = power_range(tile);
  const uint span = longest_leap(m, UINT_MAX, powers.y, tile->dc_power, reference);
  const uint farther = PARTING_RATIO * max(span, (uint)STRETCH / SHORTEST_LEAP);
  if (longest_leap(m, farther, powers.x, tile->dc_power, reference) == farther) {
    part_group(tile, reference->leap_powers[leap_index(m, farther)].z);
    return MOVE_COST;
  }

  move_t move = {WIDE_STEP, m + 1, 0};
  if (span * SHORTEST_LEAP >= STRETCH / 2)
    move = plan_leap(m, span, reference);
  else if (m != start_in_reference(picture))
    move = plan_steps(m, last, powers.y, tile->dc_power, reference);
  move_group(tile, move, picture);
  return MOVE_COST + (move.kind == LEAP ? 0 : move.end - m);
}

// Takes tile after tile, until the budget is spent. Returns whether there is more to do.
bool work_in_lockstep(global tile_t* tile, global uint* tiles_taken, int budget, const picture_t* picture) {
  if (tile->sample != picture->sample) empty_tile(tile);
  while (budget > 0) {
    if (tile->first < tile->count || next_group(tile)) {
      const uint pixels = tile->count - tile->first + LANES;
      budget -= pixels * advance(tile, picture);
    } else {
      int2 corner;
      int spacing;
      if (!find_tile(atomic_inc(tiles_taken), &corner, &spacing, picture)) return false;
      fill_tile(tile, corner, spacing, picture);
    }
  }
  return true;
}
