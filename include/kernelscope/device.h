// The OpenCL devices of this machine, and what each can do.
#pragma once

#include <kernelscope/opencl.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ks {

struct Device {
  cl::Device handle;
  cl::Platform platformHandle;
  std::size_t index = 0;
  std::string name;
  std::string vendor;
  std::string version;
  std::string driver;
  std::string platform;
  std::string platformVersion;
  std::string extensions;
  cl_device_type type = 0;
  unsigned computeUnits = 0;
  std::uint64_t memory = 0;
  std::uint64_t largestBuffer = 0;
  std::uint64_t localMemory = 0;
  std::size_t largestGroup = 0;
  std::vector<std::size_t> largestGroupExtents;
  bool hasImages = false;
  bool sharesHostMemory = false;
  unsigned megahertz = 0;

  // Oclgrind claims to be every type at once; it counts as a GPU, whose kernels have the races to find.
  bool isGpu() const { return (type & CL_DEVICE_TYPE_GPU) != 0; }
  bool isCpu() const { return (type & CL_DEVICE_TYPE_CPU) != 0 && !isGpu(); }
  bool isNvidia() const { return has("cl_nv_device_attribute_query"); }
  bool hasFp64() const { return has("cl_khr_fp64"); }
  // Whether doubles run at about half the rate of floats, and not at a sixteenth or less as on most GPUs.
  bool hasFastFp64() const;
  bool has(std::string_view extension) const;
  std::string_view typeName() const { return isGpu() ? "gpu" : isCpu() ? "cpu" : "other"; }
};

// Every usable device, found once. Throws a DeviceError that says what to install if there is none.
const std::vector<Device>& allDevices();

// `choice` is an index, "cpu", "gpu", part of a name, or empty for the most promising device.
const Device& chooseDevice(const std::vector<Device>& devices, std::string_view choice);

}  // namespace ks
