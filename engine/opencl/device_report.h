// Devices side by side, as rows of text: what `kernelscope devices` prints and the hardware panel draws.
#pragma once

#include <kernelscope/device.h>

#include <optional>
#include <string>
#include <vector>

namespace ks {

struct DeviceProperty {
  std::string section;
  std::string name;
  std::vector<std::string> values;  // one for each device; kNotApplicable where it has none
  // For a quantity, the same values as numbers in base units (bytes, hertz, FLOP/s). Otherwise empty.
  std::vector<std::optional<double>> numbers;

  bool differs() const;
};

inline constexpr const char* kNotApplicable = "n/a";

// All that the drivers say. The rows of a section stand together. Runs nothing on any device.
std::vector<DeviceProperty> compareDevices(const std::vector<Device>& devices);

// Bandwidth and FLOP/s, which take about a second for each device. One that fails has the reason for a value.
std::vector<DeviceProperty> measureDevices(const std::vector<Device>& devices);

}  // namespace ks
