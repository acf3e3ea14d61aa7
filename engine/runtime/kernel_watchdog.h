// Times kernels while they run, compiling aside, and barks from its own thread when they run too long.
// Nothing can stop a kernel, so the bark must end the process: this is for child processes.
#pragma once

#include <functional>
#include <mutex>
#include <thread>

#include "compute/compute_context.h"

namespace ks {

class KernelWatchdog {
 public:
  KernelWatchdog(double seconds, std::function<void()> bark);

  // From now on each launch there is waited for. `compute` must not launch after the watchdog is gone.
  void watch(ComputeContext& compute);
  double usedMs() const;
  void rewind();

 private:
  void patrol(const std::stop_token& stop);
  void follow(const cl::Event& launch, bool compilesAtLaunch);

  double limitMs_;
  std::function<void()> bark_;
  mutable std::mutex mutex_;
  cl::Event launch_;
  bool compilesAtLaunch_ = false;
  Stopwatch sinceLaunchEnded_;
  double usedMs_ = 0;
  std::jthread thread_;
};

// Makes this process fit to run kernels that nobody has tried: it dies with its parent and leaves no core
// file.
void becomeExpendable();

}  // namespace ks
