// Keeps a look into one buffer up to date, a few times a second.
#pragma once

#include "viewer/session/playback.h"

namespace ks {

class Inspector {
 public:
  enum class Mode { Table, Histogram, Image };

  // Call often. It asks nothing unless it `isOpen`. Returns whether `shown` has changed.
  bool update(Playback& playback, bool isOpen, bool hasNewFrames, std::optional<glm::ivec2> pixel);

  Mode mode = Mode::Table;
  InspectionQuery query;
  std::optional<Inspection> shown;
  int revision = 0;                     // rises with each new `shown`
  std::optional<std::int64_t> clicked;  // an element of that, for the session to take

 private:
  void ask(Playback& playback, std::optional<glm::ivec2> pixel);

  std::future<Inspection> coming_;
  bool isStale_ = true;
  Stopwatch sinceAsked_;
};

}  // namespace ks
