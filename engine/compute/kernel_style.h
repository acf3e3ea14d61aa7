// Which of a kernel's two versions a device gets: few long work-items with explicit vectors, or many short
// ones.
#pragma once

#include "compute/device.h"

namespace ks {

// Mesa's llvmpipe is a CPU that imitates a GPU. It vectorises across work-items itself, and silently ends a
// work-item's loops after 65,535 turns in all, which the CPU versions exceed.
inline bool imitatesGpu(const Device& device) {
  return device.name.starts_with("llvmpipe");
}

inline bool isOclgrind(const Device& device) {
  return device.platform == "Oclgrind";
}

// What `if=cpu` and KS_CPU mean. The `cpu=` defaults follow Device::isCpu().
inline bool usesCpuKernels(const Device& device) {
  return device.isCpu() && !imitatesGpu(device);
}

}  // namespace ks
