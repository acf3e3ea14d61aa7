// Bilinear approximation: runs of 4, 8, 16... steps along a reference orbit, each as dz -> A dz + B dc.
// A leap limits dz and dc separately, so the table does not depend on the view and lasts as long as its
// orbit. kernels/scenes/mandelbrot/perturbation.h reads it, and says how it is laid out.
#pragma once

#include "inputs/deep/reference_orbit.h"
#include "scene/host_array.h"

namespace ks {

inline constexpr std::size_t kShortestLeap = 4;
// A step is taken as linear while |dz| < 2^kLeapTolerance |Z|.
inline constexpr int kLeapTolerance = -26;

struct LeapTable {
  HostArray matrices;  // two ulong4 a leap: A and B by rows, as the bits of doubles
  HostArray powers;  // an int4 a leap: the powers of two of A and B, and those that dz and dc must stay below
};

LeapTable tabulateLeaps(const ReferenceOrbit& orbit);

}  // namespace ks
