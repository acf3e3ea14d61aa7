// Deep views. The host follows one point C in as many digits as it takes; its orbit Z is the reference.
// A pixel at C + dc has the orbit Z + dz, and the small difference needs no more than ordinary precision:
//
//     dz -> (2Z + dz) dz + dc
//
// Rebasing: when Z + dz is smaller than dz, the sum has lost digits, which would show as a flat blob. So we take
//   that sum as the new dz, and go back to the start of the reference, where Z is 0.
// Leaps (bilinear approximation): while dz is far smaller than Z, its square does not matter, and any number of
//   steps come to dz -> A dz + B dc. The host tabulates A and B for 4, 8, 16... steps.
#pragma once

#include "field.h"
#include "wide.h"

// These match engine/deep_zoom/bla_table.h.
#define SHORTEST_LEAP 4
#define LEAP_TOLERANCE_SQUARED 0x1p-50f  // rounded up, so that a walk never passes a leap by

// The most plain steps between two looks at the budget.
#define LONGEST_WALK 256
#define LEAP_COST 8  // in plain steps

typedef struct {
  global const ulong2* orbit;       // Z, as doubles
  global const int2* orbit_powers;  // further powers of two, for the rare parts that are too small for a double
  global const ulong4* leaps;       // A and B
  global const int4* leap_powers;   // the powers of A and of B, then those that dz and dc must stay below
  uint leap_count;
  uint first_end, second_end;  // a Julia set has two orbits: that of 0, then that of the view's centre
  uint iterations;
  rough limit;  // the square of the bailout
} reference_t;

typedef struct {
  wide_t dz;
  uint m;  // the place in the reference
  uint n;  // the steps taken
} trail_t;

wide_t wide_reference(const reference_t* reference, uint m) {
  const ulong2 bits = reference->orbit[m];
  const int2 extra = reference->orbit_powers[m];
  const int power = max(exponent_of_bits(bits.x) + extra.x, exponent_of_bits(bits.y) + extra.y);
  return wide_of(complex_of(scaled_bits(bits.x, extra.x - power), scaled_bits(bits.y, extra.y - power)), power);
}

complex_t plain_reference(const reference_t* reference, uint m) {
  const ulong2 bits = reference->orbit[m];
  return complex_of(real_of_bits(bits.x), real_of_bits(bits.y));
}

real absolute(real x) {
  return rough_of(x) < 0 ? -x : x;
}

// |big + small| - |big|, without the cancellation. It is all that the Burning Ship adds.
real folded(real big, real small) {
  const real total = sum(big, small);
  const bool crossed = (rough_of(total) < 0) != (rough_of(big) < 0);
  const real change = crossed ? sum(big, total) : small;
  return rough_of(total) < 0 ? -change : change;
}

// The table is a binary tree, laid out in order. This is the leap from m over `span` blocks of SHORTEST_LEAP steps.
uint leap_index(uint m, uint span) {
  return 2 * (m / SHORTEST_LEAP) + span - 1;
}

// The span of the longest leap that is accurate from m, up to `most`; or 0.
uint longest_leap(uint m, uint most, int dz_power, int dc_power, const reference_t* reference) {
  if (m % SHORTEST_LEAP != 1) return 0;
  const uint block = m / SHORTEST_LEAP, longest = block == 0 ? most : min(most, block & -block);
  uint span = 1;
  for (; span <= longest && leap_index(m, span) < reference->leap_count; span *= 2) {
    const int4 powers = reference->leap_powers[leap_index(m, span)];
    if (dz_power >= powers.z || dc_power >= powers.w) break;
  }
  return span / 2;
}

// Takes the longest leap that is accurate from here, if any is.
bool leap(trail_t* trail, wide_t dc, const reference_t* reference) {
  const uint blocks_left = (reference->iterations - trail->n) / SHORTEST_LEAP;
  const uint span = longest_leap(trail->m, blocks_left, trail->dz.power, dc.power, reference);
  if (span == 0) return false;

  const uint i = leap_index(trail->m, span);
  const int4 powers = reference->leap_powers[i];
  trail->dz = wide_sum(transformed(reference->leaps[2 * i], powers.x, trail->dz),
                       transformed(reference->leaps[2 * i + 1], powers.y, dc));
  trail->m += span * SHORTEST_LEAP;
  trail->n += span * SHORTEST_LEAP;
  return true;
}

// One step, for a dz of any size.
void wide_step(trail_t* trail, wide_t dc, const reference_t* reference) {
  wide_t Z = wide_reference(reference, trail->m), dz = trail->dz;
  if (BURNING_SHIP) {
    const ulong2 bits = reference->orbit[trail->m];
    const int2 powers = reference->orbit_powers[trail->m] - dz.power;
    dz.m = complex_of(folded(scaled_bits(bits.x, powers.x), dz.m.x), folded(scaled_bits(bits.y, powers.y), dz.m.y));
    Z.m = complex_of(absolute(Z.m.x), absolute(Z.m.y));
  }
  const wide_t factor = wide_sum(wide_of(Z.m, Z.power + 1), dz);
  const complex_t product = multiply_add(factor.m, dz.m, complex_of(real_of(0), real_of(0)));
  trail->dz = wide_sum(wide_of(product, factor.power + dz.power), dc);
  ++trail->m;
  ++trail->n;
}

// Steps without exponents, until z escapes or dz is small enough for a leap or a wide step. Returns how many.
uint walk(trail_t* trail, complex_t dc, const reference_t* reference) {
  const uint most = min(reference->iterations - trail->n, (uint)LONGEST_WALK);
  uint m = trail->m, taken = 0, end = m > reference->first_end ? reference->second_end : reference->first_end;
  complex_t dz = narrowed(trail->dz), Z = plain_reference(reference, m);
  // The loop has no `break`: llvmpipe (Mesa 22.3) goes on changing the values of a lane that left by one.
  for (bool going = true; going;) {
    if (BURNING_SHIP) {
      dz = complex_of(folded(Z.x, dz.x), folded(Z.y, dz.y));
      Z = complex_of(absolute(Z.x), absolute(Z.y));
    }
    dz = multiply_add(complex_sum(complex_of(2 * Z.x, 2 * Z.y), dz), dz, dc);
    Z = plain_reference(reference, ++m);
    const complex_t z = complex_sum(Z, dz);
    const rough size = norm(z), difference = norm(dz);
    if (++taken == most || size > reference->limit) {
      going = false;
    } else if (difference < LEAP_TOLERANCE_SQUARED * size + SMALLEST_PLAIN_NORM &&
               (m % SHORTEST_LEAP == 1 || difference < SMALLEST_PLAIN_NORM)) {
      going = false;
    } else if (size < difference || m == end) {
      going = size >= SMALLEST_PLAIN_NORM;
      if (going) {
        dz = z;
        Z = complex_of(real_of(0), real_of(0));
        m = 0;
        end = reference->first_end;
      }
    }
  }
  trail->dz = normalised(dz, 0);
  trail->m = m;
  trail->n += taken;
  return taken;
}

// After any kind of move: rebases if it is time to, and returns true, with the last z, if the pixel is
// finished. A pixel that never escaped is left with n = 0.
bool settle(trail_t* trail, float2* last, const reference_t* reference) {
  const wide_t Z = wide_reference(reference, trail->m), dz = trail->dz;
  const bool at_end = trail->m == reference->first_end || trail->m == reference->second_end;
  const bool out_of_time = trail->n == reference->iterations;
  // Most often dz is too small to matter here, and |z| < 8.
  if (dz.power < Z.power - 3 && !at_end && !out_of_time && reference->limit >= 64) return false;

  const wide_t z = wide_sum(Z, dz);
  const complex_t plain = narrowed(z);
  if (norm(plain) > reference->limit || out_of_time) {
    *last = (float2)((float)rough_of(plain.x), (float)rough_of(plain.y));
    if (norm(plain) <= reference->limit) trail->n = 0;
    return true;
  }
  if (at_end || norm(complex_scaled(z.m, min(z.power - dz.power, 2))) < norm(dz.m)) {
    trail->dz = z;
    trail->m = 0;
  }
  return false;
}

// Leaps, or takes a wide step. Returns false, having done nothing, where it is better to walk.
bool hurry(trail_t* trail, wide_t dc, const reference_t* reference) {
  if (leap(trail, dc, reference)) return true;
  if (trail->dz.power >= SMALLEST_PLAIN_POWER) return false;
  wide_step(trail, dc, reference);
  return true;
}

// Follows a pixel until it is finished, and returns true, or else until the budget is spent.
// Where the budget falls makes no difference to the result.
bool follow(trail_t* trail, float2* last, int* budget, wide_t dc, const reference_t* reference) {
  while (*budget > 0) {
    *budget -= LEAP_COST;
    if (!hurry(trail, dc, reference)) *budget -= walk(trail, narrowed(dc), reference);
    if (settle(trail, last, reference)) return true;
  }
  return false;
}
