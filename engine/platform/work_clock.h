// Times a process as if it had the machine to itself, so that a time limit holds on a busy one too.
// While the process works, the clock follows its busiest thread's CPU time. While all its threads sleep, as
// in a deadlock, it follows the wall.
#pragma once

#include <map>

#include "base/stopwatch.h"

namespace ks {

class WorkClock {
 public:
  // The system counts CPU time too coarsely for a shorter lap.
  static constexpr double kLapMs = 200;

  explicit WorkClock(int process);

  // Ends a lap, and returns the share of its wall time that counts.
  double lap();
  bool isLapDue() const { return lap_.elapsedMs() >= kLapMs; }

 private:
  // A longer lap means that we were stopped ourselves, as by Ctrl-Z.
  static constexpr double kLongestLapMs = 5 * kLapMs;

  int process_;
  std::map<int, double> threadMs_;  // the CPU time of each at the start of the lap
  Stopwatch lap_;
};

}  // namespace ks
