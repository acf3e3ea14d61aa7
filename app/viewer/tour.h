// The unattended demo: it opens the presets marked `tour = true`, one after another, for ever.
#pragma once

#include "viewer/workspace.h"

namespace ks {

// In an order that keeps presets of one scene apart.
std::vector<Preset> tourStops();

class Tour {
 public:
  explicit Tour(double secondsEach) : secondsEach_(secondsEach) {}

  // The first stop is playing already.
  void update(Workspace& workspace);
  void drawCaption() const;

 private:
  std::vector<Preset> stops_ = tourStops();
  std::size_t stop_ = 0;
  double secondsEach_;
  Stopwatch onShow_;
};

}  // namespace ks
