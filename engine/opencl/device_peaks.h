// The most that a device achieves, measured. Each call waits for the device, usually for a fraction of a
// second.
#pragma once

#include "opencl/compute_context.h"

namespace ks {

// Floating-point operations a second, a multiply-add counting as two. `real` is Float or Double.
double measureFlops(ComputeContext& compute, Scalar real);

// In bytes a second.
struct Bandwidth {
  double onDevice = 0;  // read plus written, by a kernel that copies
  double toDevice = 0;
  double toHost = 0;
};

Bandwidth measureBandwidth(ComputeContext& compute, bool withHost = true);

}  // namespace ks
