// Which of a kernel's two versions a device gets: few long work-items with explicit vectors, or many short
// ones.
#pragma once

#include "opencl/quirks.h"

namespace ks {

inline bool isOclgrind(const Device& device) {
  return device.platform == "Oclgrind";
}

// What `if=cpu` and KS_CPU mean. The `cpu=` defaults follow Device::isCpu().
inline bool usesCpuKernels(const Device& device) {
  return device.isCpu() && !quirks::imitatesGpu(device);
}

// `device.lanes`, and LANES in lanes.h.
inline int lanesOf(const Device& device) {
  return usesCpuKernels(device) ? 8 : 1;
}

}  // namespace ks
