#include "opencl/timeline.h"

#include <algorithm>
#include <optional>

#include "opencl/quirks.h"

namespace ks {

void Timeline::addDevice(Span span, const cl::Event& event) {
  span.onDevice = true;
  // An event is kept only if its times are real, so a sound driver is asked just once between collections.
  const auto lastOnDevice =
      std::find_if(pending_.rbegin(), pending_.rend(), [](const auto& one) { return one.first.onDevice; });
  const bool hasRealTimes = lastOnDevice != pending_.rend() && lastOnDevice->second() != nullptr;
  if (!hasRealTimes && quirks::hasStandInTimes(event)) {
    event.wait();
    span.durationMs = nowMs() - span.startMs;
    add(std::move(span), {});
    return;
  }
  add(std::move(span), event);
}

void Timeline::add(Span span, const cl::Event& event) {
  constexpr std::size_t kMostSpans = 100'000;  // bounds the memory of a caller that never collects
  if (pending_.size() < kMostSpans) pending_.emplace_back(std::move(span), event);
}

std::vector<Span> Timeline::collect() {
  std::vector<Span> spans;
  std::optional<double> deviceToHostMs;
  for (auto& [span, event] : pending_) {
    const auto readMs = [handle = event()](cl_profiling_info moment) {
      cl_ulong nanoseconds = 0;  // stays 0 on drivers that cannot profile
      clGetEventProfilingInfo(handle, moment, sizeof nanoseconds, &nanoseconds, nullptr);
      return static_cast<double>(nanoseconds % (1ULL << 52)) * 1e-6;
    };
    if (event()) {
      // The two clocks are tied at the moment the first command was enqueued.
      if (!deviceToHostMs) deviceToHostMs = span.startMs - readMs(CL_PROFILING_COMMAND_QUEUED);
      const double start = readMs(CL_PROFILING_COMMAND_START);
      span.durationMs = std::max(0.0, readMs(CL_PROFILING_COMMAND_END) - start);
      if (span.durationMs > 0) span.startMs = start + *deviceToHostMs;
    }
    spans.push_back(std::move(span));
  }
  pending_.clear();
  return spans;
}

}  // namespace ks
