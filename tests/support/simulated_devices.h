// The test device, claiming to be of another kind, so that the kernels written for that kind run anywhere.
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

inline Device simulatedCpu() {
  Device device = testDevice();
  device.type = CL_DEVICE_TYPE_CPU;
  return device;
}

}  // namespace ks::test
