// A bar with the time left, if standard error is a terminal.
#pragma once

#include <cstdint>

#include "base/stopwatch.h"

namespace ks {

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
};

}  // namespace ks
