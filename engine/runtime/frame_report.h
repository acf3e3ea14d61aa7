// What the last frame cost, for the profiler and for `bench`.
#pragma once

#include <kernelscope/host_array.h>

#include <cstdint>
#include <string>
#include <vector>

#include "opencl/timeline.h"

namespace ks {

struct KernelReport {
  std::string name;
  Shape group;  // empty if the driver chose it, or for a std pass
  std::uint64_t localBytes = 0;
  std::uint64_t privateBytes = 0;
  std::string unit;  // of its `rate=`
  double work = 0;
};

struct FrameReport {
  double startMs = 0;
  double wallMs = 0;
  std::vector<Span> spans;
  std::vector<KernelReport> kernels;
  std::vector<float> plotValues;  // the first element of each `show plot` buffer
  std::vector<Span> sourceSpans;  // what sources did on the host since the frame before; no part of wallMs
};

// Adds each span to the one of the same name in `totals`, or appends it.
inline void addSpans(std::vector<Span>& totals, const std::vector<Span>& spans) {
  for (const Span& span : spans) {
    auto total = totals.begin();
    while (total != totals.end() && total->name != span.name) ++total;
    if (total == totals.end()) {
      totals.push_back(span);
    } else {
      total->durationMs += span.durationMs;
      total->hostBytes += span.hostBytes;
    }
  }
}

}  // namespace ks
