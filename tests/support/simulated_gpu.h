// The test device, claiming to be a GPU, so that the kernels written for GPUs run on any machine.
#pragma once

#include "support/support.h"

namespace ks::test {

inline Device simulatedGpu(std::size_t largestGroup = 256) {
  Device device = testDevice();
  device.type = CL_DEVICE_TYPE_GPU;
  device.computeUnits = 1;
  device.largestGroup = std::min(device.largestGroup, largestGroup);
  device.localMemory = std::min<std::uint64_t>(device.localMemory, 48 << 10);
  return device;
}

}  // namespace ks::test
