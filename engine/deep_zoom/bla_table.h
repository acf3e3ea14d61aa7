// Bilinear approximation: runs of 4, 8, 16... steps along a reference orbit, each as dz -> A dz + B dc.
// A BLA limits dz and dc separately, so the table does not depend on the view and lasts as long as its
// orbit. kernels/scenes/mandelbrot/perturbation.h reads it, and says how it is laid out.
#pragma once

#include <kernelscope/host_array.h>

#include "deep_zoom/reference_orbit.h"

namespace ks {

inline constexpr std::size_t kShortestBla = 4;
// A step is taken as linear while |dz| < 2^kBlaTolerance |Z|.
inline constexpr int kBlaTolerance = -26;

struct BlaTable {
  HostArray matrices;  // two ulong4 a BLA: A and B by rows, as the bits of doubles
  HostArray powers;  // an int4 a BLA: the powers of two of A and B, and those that dz and dc must stay below
};

BlaTable buildBlaTable(const ReferenceOrbit& orbit);

}  // namespace ks
