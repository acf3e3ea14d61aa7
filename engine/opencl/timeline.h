// What happened during a frame, and when: device work timed by OpenCL events, host work by the clock.
#pragma once

#include <kernelscope/opencl.h>

#include <cstdint>
#include <string>
#include <vector>

#include "base/stopwatch.h"

namespace ks {

enum class Activity { Pass, Acquire, Release, Copy, Draw };

struct Span {
  std::string name;
  Activity activity = Activity::Pass;
  std::uint64_t hostBytes = 0;  // bytes that crossed between the device and the host
  double startMs = 0;           // on the clock of nowMs()
  double durationMs = 0;
  bool onDevice = false;
};

class Timeline {
 public:
  // Notes a command that was enqueued at `span.startMs`.
  void addDevice(Span span, const cl::Event& event);

  template <typename Work>
  void timeOnHost(Span span, Work&& work) {
    span.startMs = nowMs();
    work();
    span.durationMs = nowMs() - span.startMs;
    add(std::move(span), {});
  }

  // Everything since the last call. The queue must have finished.
  std::vector<Span> collect();

 private:
  void add(Span span, const cl::Event& event);

  std::vector<std::pair<Span, cl::Event>> pending_;
};

}  // namespace ks
