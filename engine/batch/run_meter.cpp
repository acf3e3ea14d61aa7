#include "batch/run_meter.h"

#include <array>
#include <nlohmann/json.hpp>

#include "base/text.h"
#include "platform/atomic_file.h"

namespace ks {
namespace {

double startOfProgramMs = nowMs();
constexpr std::size_t kMostTracedFrames = 20'000;

}  // namespace

double& programStartMs() {
  return startOfProgramMs;
}

void RunMeter::add(const FrameReport& frame) {
  if (keepsTrace_ && trace_.size() < kMostTracedFrames) trace_.push_back(frame);
  if (frames_ == 0) firstFrameMs_ = nowMs() - programStartMs();
  if (frames_ == 1) {
    averaged_ = 0;
    totalMs_ = 0;
    spans_.clear();
    work_.clear();
  }
  // Drivers finish compiling at a kernel's first launch, so the first frame counts only time spent running.
  double runningMs = 0;
  for (const Span& span : frame.spans) runningMs += span.durationMs;
  totalMs_ += frames_ == 0 && runningMs > 0 ? runningMs : frame.wallMs;
  ++frames_;
  ++averaged_;
  addSpans(spans_, frame.spans);
  addSources(frame);
  for (const KernelReport& kernel : frame.kernels) {
    if (kernel.work > 0) work_[kernel.unit][kernel.name] += kernel.work;
  }
}

void RunMeter::addSources(const FrameReport& frame) {
  for (const Span& span : frame.sourceSpans) sourceMs_[span.name] += span.durationMs;
}

RunSummary RunMeter::summary(const Configuration& configuration, Transport transport) const {
  const int divisor = std::max(1, averaged_);
  RunSummary summary{.scene = configuration.controls.scene->name,
                     .device = allDevices().at(configuration.controls.device).name,
                     .transport = transportName(transport),

                     .renderer = configuration.rendererName(),
                     .size = configuration.canvas,
                     .fitted = configuration.fittedSettings(),
                     .frames = frames_,
                     .msPerFrame = totalMs_ / divisor,
                     .firstFrameMs = firstFrameMs_,
                     .spansPerFrame = spans_,
                     .sourceMs = sourceMs_};
  for (Span& span : summary.spansPerFrame) {
    span.durationMs /= divisor;
    span.hostBytes /= divisor;
    summary.hostBytesPerFrame += span.hostBytes;
  }
  for (const auto& [unit, kernels] : work_) {
    double amount = 0;
    double ms = 0;
    for (const auto& [name, work] : kernels) {
      amount += work;
      if (const Span* span = findNamed(spans_, name)) ms += span->durationMs;
    }
    summary.ratesPerSecond[unit] = 1000 * amount / (ms > 0 ? ms : totalMs_);
  }
  return summary;
}

void writeTrace(const fs::path& path, const std::vector<FrameReport>& frames) {
  enum Track { Frames = 1, OnDevice, OnHost };
  constexpr std::array kCategories{"pass", "acquire", "release", "copy", "draw"};
  AtomicFile file(path);
  const char* separator = R"({"displayTimeUnit":"ms","traceEvents":[)";
  const auto emit = [&](const nlohmann::json& event) {
    file.write(std::exchange(separator, ",\n") + event.dump());
  };
  const auto slice = [&](const Span& span, const char* category, Track track) {
    emit({{"name", span.name},
          {"cat", category},
          {"ph", "X"},
          {"pid", 1},
          {"tid", track},
          {"ts", 1000 * (span.startMs - programStartMs())},
          {"dur", 1000 * span.durationMs},
          {"args", {{"host_bytes", span.hostBytes}}}});
  };
  for (const auto& [track, name] :
       {std::pair{Frames, "frames"}, {OnDevice, "OpenCL device"}, {OnHost, "host and OpenGL"}}) {
    emit({{"name", "thread_name"}, {"ph", "M"}, {"pid", 1}, {"tid", track}, {"args", {{"name", name}}}});
  }
  for (const FrameReport& frame : frames) {
    for (const Span& span : frame.sourceSpans) slice(span, "source", OnHost);
    slice({.name = "frame", .startMs = frame.startMs, .durationMs = frame.wallMs}, "frame", Frames);
    for (const Span& span : frame.spans)
      slice(span, kCategories.at(static_cast<std::size_t>(span.activity)), span.onDevice ? OnDevice : OnHost);
  }
  file.write("]}\n");
  file.commit();
}

}  // namespace ks
