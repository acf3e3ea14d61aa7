#include "runtime/kernel_watchdog.h"

#include <sys/prctl.h>
#include <sys/resource.h>

#include <csignal>
#include <utility>

namespace ks {
namespace {

// A loop of passes too brief for the patrol to meet must run out of time as well. So each launch is charged
// this much of the time since the last, which is less than any compile, and the patrol charges the rest.
constexpr double kBriefLaunchMs = 0.5;

}  // namespace

KernelWatchdog::KernelWatchdog(double seconds, std::function<void()> bark)
    : limitMs_(1000 * seconds),
      bark_(std::move(bark)),
      thread_([this](const std::stop_token& stop) { patrol(stop); }) {}

void KernelWatchdog::watch(ComputeContext& compute) {
  // PoCL compiles a kernel for its work-group after it is submitted, and says when it really runs.
  const bool compilesAtLaunch = compute.device().platform.starts_with("Portable Computing Language");
  compute.watchLaunches([this, compilesAtLaunch](const cl::Event& launch) {
    follow(launch, compilesAtLaunch);
    launch.wait();
    follow({}, false);
  });
}

void KernelWatchdog::follow(const cl::Event& launch, bool compilesAtLaunch) {
  const std::scoped_lock lock(mutex_);
  if (!launch()) usedMs_ += std::min(kBriefLaunchMs, std::exchange(sinceLaunchEnded_, {}).elapsedMs());
  launch_ = launch;
  compilesAtLaunch_ = compilesAtLaunch;
}

double KernelWatchdog::usedMs() const {
  const std::scoped_lock lock(mutex_);
  return usedMs_;
}

void KernelWatchdog::rewind() {
  const std::scoped_lock lock(mutex_);
  usedMs_ = 0;
}

void KernelWatchdog::patrol(const std::stop_token& stop) {
  // A longer sleep than this means that the whole process was stopped, as by Ctrl-Z.
  constexpr double kLongestNapMs = 250;
  while (!stop.stop_requested()) {
    const Stopwatch nap;
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
    const std::scoped_lock lock(mutex_);
    if (!launch_()) continue;
    cl_int status = sinceLaunchEnded_.elapsedMs() > kBriefLaunchMs ? CL_RUNNING : CL_QUEUED;
    if (compilesAtLaunch_ && status == CL_RUNNING)
      clGetEventInfo(launch_(), CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, nullptr);
    if (status == CL_RUNNING) usedMs_ += std::min(nap.elapsedMs(), kLongestNapMs);
    if (usedMs_ > limitMs_) bark_();
  }
}

void becomeExpendable() {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  const rlimit noCoreFile{0, 0};
  setrlimit(RLIMIT_CORE, &noCoreFile);
}

}  // namespace ks
