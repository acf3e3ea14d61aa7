// Whether a scene can run on a device, asked before anything is allocated.
#pragma once

#include <kernelscope/device.h>

#include <string>

#include "runtime/configuration.h"

namespace ks {

DeviceTraits traitsOf(const Device& device);

// What the device lacks, such as "it has no double precision", or "" if nothing.
std::string missingFeature(const SceneSpec& spec, const Device& device);

// Refuses buffers past the device's memory, and says how far to lower which parameter.
void requireMemory(const Configuration& configuration, const Device& device);

// Either of the above, as a reason to show beside a device, or "" if the scene can move there as it is.
std::string whyUnfit(const Configuration& configuration, const Device& device);

// What to tell the user when the device runs out of memory though its figures promised enough.
std::string explainShortage(const Configuration& configuration, const Device& device, const cl::Error& error);

}  // namespace ks
