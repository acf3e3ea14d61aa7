// Times one request from the client's side, where no kernel can get at it.
#pragma once

#include "platform/work_clock.h"
#include "worker/protocol.h"

namespace ks {

class Watchdog {
 public:
  Watchdog(const WorkerStatus& status, int process)
      : status_(status), process_(process), frames_(status.frames), chargedMs_(status.kernelMs) {}

  // Call it at least once a lap of the WorkClock.
  void look();
  void noteProgress() { hasProgress_ = true; }

  // Of the frame in progress. On a CPU, the time that kernels wait for a core does not count.
  double kernelMs() const { return kernelMs_; }
  double silenceMs() const { return silenceMs_; }

 private:
  const WorkerStatus& status_;
  int process_;
  Stopwatch lap_;
  std::optional<WorkClock> clock_;  // most requests are over before it is needed
  std::uint64_t steps_ = 0;
  std::uint64_t frames_;
  double chargedMs_;
  bool hasProgress_ = true;
  double kernelMs_ = 0;
  double silenceMs_ = 0;
};

}  // namespace ks
