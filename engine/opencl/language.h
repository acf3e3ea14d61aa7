// The versions of OpenCL C after 1.2, which a compiler uses only if it is asked to.
#pragma once

#include <kernelscope/device.h>

namespace ks {

// `version` is "1.2", "2.0" or "3.0". A device of OpenCL 3.0 has as much of 2.0 as its maker chose.
bool hasLanguage(const Device& device, std::string_view version);

// Whether the code names a function or a type that 1.2 lacks.
bool namesLaterBuiltins(std::string_view code);

}  // namespace ks
