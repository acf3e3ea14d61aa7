// Scrambles integers, for when a particle or a pixel needs a repeatable random number.
#pragma once

// Every bit of the result depends on every bit of x. The constants are Chris Wellons's "lowbias32".
uint hash(uint x) {
  x = (x ^ x >> 16) * 0x7FEB352Du;
  x = (x ^ x >> 15) * 0x846CA68Bu;
  return x ^ x >> 16;
}

// From 0 up to, but not including, 1.
float unit_float(uint bits) {
  return (bits >> 8) * 0x1p-24f;
}
