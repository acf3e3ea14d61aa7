// The moves of perturbation.h for a packet: LANES pixels that stand at the same place in the reference. They share
// each Z and each leap, so nothing is gathered from memory, and no lane takes a branch of its own.
//
// Two things differ from that twin. A pixel is rebased only where it saves many digits, since the pixel must then leave
// its packet. And each keeps its derivative: when that has all but vanished, the orbit is caught in a cycle.
#pragma once

#include "perturbation.h"
#include "wide_lanes.h"

// The most steps of one move.
#define STRETCH 32

typedef struct {
  widen dz, dc;
  longn lead;  // the steps taken, less the place in the reference
  longn gain;  // log2 |d z_n / d z_1|^2
} packet_t;

// A pixel is rebased when |z| is below both |Z| / 2 and 2^-8. Above that, going on costs at most 9 bits of 53.
double rebasing_norm(complex_t Z) {
  return min(0.25 * norm(Z), 0x1p-16);
}

INLINE doublen folded_lanes(doublen big, doublen small) {
  const doublen total = big + small, change = (total < 0) != (big < 0) ? big + total : small;
  return total < 0 ? -change : change;
}

INLINE void leap_packet(packet_t* packet, uint index, const reference_t* reference) {
  const int4 powers = reference->leap_powers[index];
  const ulong4 A = reference->leaps[2 * index], B = reference->leaps[2 * index + 1];
  packet->dz = sum_of_lanes(transformed_lanes(A, powers.x, packet->dz), transformed_lanes(B, powers.y, packet->dc));
}

// Over a stretch each lane keeps one exponent, so a step costs the same at any depth: dz is (x + iy) * scale.
typedef struct {
  doublen x, y, dc_x, dc_y, scale, inverse;
  longn power;
} rescaled_t;

INLINE rescaled_t rescaled(widen dz, widen dc) {
  const longn power = larger(dz.power, dc.power);
  const doublen s = two_to_the(dz.power - power), t = two_to_the(dc.power - power);
  return (rescaled_t){dz.x * s, dz.y * s, dc.x * t, dc.y * t, two_to_the(power), two_to_the(-power), power};
}

INLINE void rescaled_step(rescaled_t* dz, complex_t Z) {
  doublen x = dz->x, y = dz->y;
  if (BURNING_SHIP) {
    x = folded_lanes(Z.x * dz->inverse, x), y = folded_lanes(Z.y * dz->inverse, y);
    Z = complex_of(absolute(Z.x), absolute(Z.y));
  }
  const doublen u = dz->scale * x + 2 * Z.x, v = dz->scale * y + 2 * Z.y;
  dz->x = u * x + (dz->dc_x - v * y);
  dz->y = u * y + (dz->dc_y + v * x);
}

// Whether Z is too small for that. The Burning Ship's folds need each of its parts.
bool is_tiny(uint m, const reference_t* reference) {
  const int2 extra = reference->orbit_powers[m];
  return norm(plain_reference(reference, m)) < SMALLEST_PLAIN_NORM || (BURNING_SHIP && (extra.x | extra.y) != 0);
}

// Steps from m to `end` with no tests, where dz is known to stay well below Z.
INLINE void coast_packet(packet_t* packet, uint m, uint end, const reference_t* reference) {
  rescaled_t dz = rescaled(packet->dz, packet->dc);
  for (; m < end; ++m) rescaled_step(&dz, plain_reference(reference, m));
  packet->dz = normalised_lanes(dz.x, dz.y, dz.power);
}

// The next two stop a lane whose z has escaped or needs a rebase, and return the place that each lane has reached.

// Steps from m to `end`. To stop a lane on the spot would make each step wait for the test of the last. So all go on,
// and those that should have stopped are put back afterwards.
INLINE longn walk_packet(packet_t* packet, uint lanes_in_use, uint m, uint end, const reference_t* reference) {
  rescaled_t dz = rescaled(packet->dz, packet->dc);
  doublen x_at[STRETCH], y_at[STRETCH], size_at[STRETCH], size = 0, gain = 1;
  longn signs = 0, taken = end - m;
  for (uint i = 0; i < end - m; ++i) {
    const complex_t Z = plain_reference(reference, m + i);
    const doublen x = dz.scale * dz.x + Z.x, y = dz.scale * dz.y + Z.y;
    size = x * x + y * y;
    x_at[i] = dz.x, y_at[i] = dz.y, size_at[i] = size;
    signs |= as_longn(size - rebasing_norm(Z));
    gain *= size;
    rescaled_step(&dz, Z);
  }

  for (uint overrun = lane_bits((signs < 0) | !(size <= reference->limit)) & lanes_in_use; overrun != 0;) {
    const uint lane = take_last_lane(&overrun);
    double its_gain = 1;
    uint i = 0;
    for (; i + 1 < end - m; ++i) {
      const double its_size = ((const double*)&size_at[i])[lane];
      if (its_size > reference->limit || its_size < rebasing_norm(plain_reference(reference, m + i))) break;
      its_gain *= its_size;
    }
    const longn is_it = IN_LANES(convert_long)(LANE_INDEX) == lane;
    dz.x = is_it ? x_at[i] : dz.x, dz.y = is_it ? y_at[i] : dz.y;
    gain = is_it ? its_gain : gain, taken = is_it ? (longn)i : taken;
  }
  packet->dz = normalised_lanes(dz.x, dz.y, dz.power);
  packet->gain += LOG2_OR_MORE(as_longn(gain)) + 2 * ONE_BIT * taken;
  return m + taken;
}

// One step, for a Z of any size. A pixel's very first step is always taken, and is no part of its derivative.
INLINE longn step_packet(packet_t* packet, uint m, const reference_t* reference) {
  wide_t Z = wide_reference(reference, m);
  widen dz = packet->dz;
  const widen z = sum_of_lanes(in_each_lane(Z), dz);
  const doublen size = z.x * z.x + z.y * z.y;
  const longn is_first = packet->lead + m == 0;
  const longn stops =
      ~is_first & ((size * two_to_the(2 * z.power) > reference->limit) | (z.power < (long)min(Z.power - 2, -8)));
  if (BURNING_SHIP) {
    const double2 parts = as_double2(reference->orbit[m]);
    const int2 powers = reference->orbit_powers[m];
    dz.x = folded_lanes(parts.x * two_to_the((long)powers.x - dz.power), dz.x);
    dz.y = folded_lanes(parts.y * two_to_the((long)powers.y - dz.power), dz.y);
    Z.m = complex_of(absolute(Z.m.x), absolute(Z.m.y));
  }
  const widen factor = sum_of_lanes(in_each_lane(wide_of(Z.m, Z.power + 1)), dz);
  const widen product = {factor.x * dz.x - factor.y * dz.y, factor.x * dz.y + factor.y * dz.x, factor.power + dz.power};
  const widen next = sum_of_lanes(product, packet->dc);
  packet->dz = (widen){stops ? packet->dz.x : next.x, stops ? packet->dz.y : next.y, stops ? dz.power : next.power};
  packet->gain += stops | is_first ? (longn)0 : LOG2_OR_MORE(as_longn(4 * size)) + 2 * ONE_BIT * z.power;
  return stops ? (longn)m : (longn)(m + 1);
}
