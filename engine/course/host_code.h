// The host's side of sharing a buffer with OpenGL, cut from the very source that this program was built from.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "opencl/timeline.h"

namespace ks {

struct HostStep {
  std::string name;
  std::string call;                  // as OpenCL's C interface names it
  std::optional<Activity> activity;  // of its spans, if it happens in each frame
  std::string_view file;
  std::string_view source;  // one whole function
};

// Create, acquire, run, release.
const std::vector<HostStep>& sharingSteps();

}  // namespace ks
