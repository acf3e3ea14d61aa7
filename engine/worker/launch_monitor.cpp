#include "worker/launch_monitor.h"

#include "opencl/kernel_style.h"
#include "platform/signals.h"

namespace ks {
namespace {

constexpr std::chrono::milliseconds kPatrolInterval(10);

std::atomic<std::uint64_t> patrolsMade;

void publish(std::string_view text, WorkerStatus::Name& name) {
  name.at(text.copy(name.data(), name.size() - 1)) = '\0';
}

}  // namespace

LaunchMonitor::LaunchMonitor(WorkerStatus& status)
    : status_(status), patrol_([this](const std::stop_token& stop) { patrol(stop); }) {
  DeviceObserver::install(this);
  beforeCrash(letStatusCatchUp);
}

LaunchMonitor::~LaunchMonitor() {
  DeviceObserver::install(nullptr);
  beforeCrash(nullptr);
}

// While the thread that crashed waits here, its kernel still counts as running, and the patrol names it.
void LaunchMonitor::letStatusCatchUp() {
  const std::uint64_t enough = patrolsMade + 3;
  for (int turn = 0; turn < 200 && patrolsMade < enough; ++turn) std::this_thread::sleep_for(kPatrolInterval);
}

void LaunchMonitor::calling(const std::string& call) {
  publish(call, status_.call);
  isInCall_ = !call.empty();
  reclaimCrashHandler();
  ++status_.steps;
}

void LaunchMonitor::frameBegins() {
  const std::lock_guard lock(mutex_);
  status_.kernelMs = 0;
  ++status_.frames;
  ++status_.steps;
}

void LaunchMonitor::launching(const std::string& kernel) {
  const std::lock_guard lock(mutex_);
  launches_.erase(launches_.begin(), launches_.begin() + std::exchange(over_, 0));
  ++status_.steps;
  if (!launches_.empty()) return;
  publish(kernel, status_.kernel);
  status_.launch = WorkerStatus::Launch::Queued;
}

void LaunchMonitor::launched(const std::string& kernel, const Device& device, const cl::Event& event) {
  status_.runsOnCpu = device.isCpu() || isOclgrind(device);
  hasLaunched_ = true;
  {
    const std::lock_guard lock(mutex_);
    launches_.push_back({kernel, event, quirks::compilesAtLaunch(device)});
  }
  if (quirks::crashesUnannounced(device))
    status_.launch = WorkerStatus::Launch::Running;
  else if (!waitsForEach_)
    return;
  event.wait();
  finished();
}

void LaunchMonitor::finished() {
  hasFinished_ = true;
  const std::lock_guard lock(mutex_);
  launches_.clear();
  over_ = 0;
  status_.launch = WorkerStatus::Launch::Over;
}

void LaunchMonitor::sample() {
  const std::lock_guard lock(mutex_);
  for (; over_ < launches_.size(); ++over_) {
    const Launch& oldest = launches_[over_];
    cl_int state = CL_RUNNING;  // one that has failed, or whose driver will not say, stays the suspect
    clGetEventInfo(oldest.event(), CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, nullptr);
    publish(oldest.kernel, status_.kernel);
    const bool isPreparing = state > CL_RUNNING && (oldest.compilesFirst || isInCall_);
    status_.launch = state == CL_COMPLETE ? WorkerStatus::Launch::Over
                     : isPreparing        ? WorkerStatus::Launch::Queued
                                          : WorkerStatus::Launch::Running;
    if (state != CL_COMPLETE) return;
  }
}

void LaunchMonitor::patrol(const std::stop_token& stop) {
  // A longer nap than this means that the whole process was stopped, as by Ctrl-Z.
  constexpr double kLongestNapMs = 250;
  while (!stop.stop_requested()) {
    const Stopwatch nap;
    std::this_thread::sleep_for(kPatrolInterval);
    reclaimCrashHandler();
    // Questions slow a driver down, and while frames are quick there is nothing to find out.
    if (!hasFinished_.exchange(false)) sample();
    ++patrolsMade;
    // A loop of launches too brief to be met must run out of time as well.
    if (!hasLaunched_.exchange(false) && status_.launch != WorkerStatus::Launch::Running) continue;
    const std::lock_guard lock(mutex_);
    status_.kernelMs += std::min(nap.elapsedMs(), kLongestNapMs);
  }
}

}  // namespace ks
