// The one place that decides what a change of controls costs. There are no dirty flags elsewhere.
#pragma once

#include <set>
#include <string>

#include "runtime/configuration.h"

namespace ks {

// How a compiled scene uses its parameters, buffers and built-ins, by name.
struct Usage {
  std::set<std::string> inSetup;
  std::set<std::string> inFrames;
  std::set<std::string> written;
  bool moves = false;  // one frame differs from the next, even if nothing is changed

  bool takesPointer() const {
    return inFrames.contains("mouse") || inFrames.contains("mouse_before") || inFrames.contains("mouse_down");
  }
};

struct Change {
  bool recompile = false;
  bool reallocate = false;  // some buffer has a new layout, or new contents from its source
  bool rerunSetup = false;
  bool restartAccumulation = false;

  bool operator==(const Change&) const = default;
};

// `usage` is that of the program that has run `before`.
Change whatChanged(const Configuration& before, const Configuration& after, const Usage& usage);

}  // namespace ks
