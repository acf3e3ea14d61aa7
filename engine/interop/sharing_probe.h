// What a test of a driver's sharing says as it goes. The test runs in a worker, which may die at any
// call, so each call is announced before it is made.
#pragma once

#include <kernelscope/device.h>

#include <functional>
#include <string>

namespace ks {

enum class ProbeNews {
  Step,      // a step of this name begins; the rest is about that step
  Fact,      // "OpenGL vendor: Mesa"
  Call,      // about to be made
  SlowCall,  // the same, for one that may take long, such as compiling
  Verified,
  Failed,
  Skipped,

};

using ProbeListener = std::function<void(ProbeNews, const std::string&)>;

// Tests sharing in a hidden window, from the step of that index on.
using SharingProbe = std::function<void(const Device&, int firstStep, const ProbeListener&)>;

}  // namespace ks
