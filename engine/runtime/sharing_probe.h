// What a test of a driver's sharing says as it goes. The test runs in a child process, which may die at any
// call, so each call is announced before it is made.
#pragma once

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
  Finished,
};

using ProbeListener = std::function<void(ProbeNews, const std::string&)>;

}  // namespace ks
