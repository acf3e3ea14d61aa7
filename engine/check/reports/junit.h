// Verdicts as the XML that CI servers read. Any text may go in; what XML cannot hold is replaced.
#pragma once

#include <kernelscope/check.h>

#include <string>
#include <vector>

namespace ks {

// Each verdict is a test case, named for its `scene`.
struct Suite {
  std::string name;
  std::vector<Verdict> verdicts;
};

std::string formatJunit(const std::vector<Suite>& suites);

}  // namespace ks
