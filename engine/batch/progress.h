// A bar with the time left, if standard error is a terminal. For a window that has started us, it is lines to
// read.
#pragma once

#include <cstdint>

#include "base/stopwatch.h"
#include "platform/system.h"

namespace ks {

inline constexpr const char* kReportsProgress = "KS_PROGRESS";
inline constexpr const char* kProgressLine = "progress ";      // then the share that is done
inline constexpr const char* kUnfinishedLine = "unfinished ";  // then a file to remove, if we are killed

class Progress {
 public:
  Progress(const char* unit, std::int64_t total) : unit_(unit), total_(total) {}
  ~Progress();
  void step();

 private:
  const char* unit_;
  std::int64_t total_;
  std::int64_t done_ = 0;
  Stopwatch elapsed_;
  double shownAtMs_ = 0;
  bool isForWindow_ = !environmentVariable(kReportsProgress).empty();
};

}  // namespace ks
