// Wall time, for pacing and for reports.
#pragma once

#include <chrono>

namespace ks {

// Milliseconds on a clock that never jumps.
inline double nowMs() {
  using Milliseconds = std::chrono::duration<double, std::milli>;
  return Milliseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

class Stopwatch {
 public:
  double elapsedMs() const { return nowMs() - start_; }

 private:
  double start_ = nowMs();
};

}  // namespace ks
