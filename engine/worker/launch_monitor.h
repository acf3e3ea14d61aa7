// Keeps a WorkerStatus up to date. Launches stay asynchronous: a thread of its own looks at their events.
#pragma once

#include <deque>
#include <mutex>
#include <thread>

#include "opencl/device_observer.h"
#include "worker/protocol.h"

namespace ks {

class LaunchMonitor final : public DeviceObserver {
 public:
  explicit LaunchMonitor(WorkerStatus& status);
  ~LaunchMonitor() override;

  // Slower, but a GPU's fault is then surely that of the launch which reports it.
  void waitForEachLaunch() { waitsForEach_ = true; }
  // Brings the status up to date now.
  void sample();

  void calling(const std::string& call) override;
  void frameBegins() override;
  void launching(const std::string& kernel) override;
  void launched(const std::string& kernel, const Device& device, const cl::Event& event) override;
  void finished() override;

 private:
  struct Launch {
    std::string kernel;
    cl::Event event;
    bool compilesFirst = false;
  };

  static void letStatusCatchUp();
  void patrol(const std::stop_token& stop);

  WorkerStatus& status_;
  bool waitsForEach_ = false;
  std::atomic<bool> isInCall_ = false;
  std::atomic<bool> hasLaunched_ = false;  // since the patrol last looked
  std::atomic<bool> hasFinished_ = false;  // likewise
  std::mutex mutex_;
  std::deque<Launch> launches_;  // only the thread that launches may drop one: Oclgrind has no locks
  std::size_t over_ = 0;         // how many of them
  std::jthread patrol_;
};

}  // namespace ks
