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
  std::set<std::string> writtenInFrames;
  bool moves = false;  // one frame differs from the next, even if nothing is changed

  // Whether another frame would change a picture that has that many samples.
  bool hasWork(const SceneSpec& spec, int samples, bool paused) const {
    return (moves && !paused) || samples < std::max(1, spec.samples);
  }
  bool takesPointer() const {
    return inFrames.contains("mouse") || inFrames.contains("mouse_before") ||
           inFrames.contains("mouse_down") || takesKeys();
  }
  bool takesKeys() const { return inFrames.contains("keys_down"); }
};

struct Change {
  bool recompile = false;
  bool reallocate = false;  // some buffer has a new layout, or new contents from its source
  bool rerunSetup = false;
  bool restartAccumulation = false;
  // After a resize, the buffers that hold the simulation. They and the clock outlast it, and any setup that
  // it calls for.
  std::set<std::string> carried;
  bool carriesScreen = false;  // a kernel may paint on it, or leave trails there

  bool operator==(const Change&) const = default;
};

// Those with the same layout and the same contents from their source.
std::set<std::string> unchangedBuffers(const Configuration& before, const Configuration& after);

// `usage` is that of the program that has run `before`.
Change whatChanged(const Configuration& before, const Configuration& after, const Usage& usage);

}  // namespace ks
