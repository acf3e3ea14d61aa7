#include "viewer/session/history.h"

namespace ks {

void History::add(const RenderNews::Frame& frame, Transport transport) {
  constexpr std::size_t kMostFrames = 300;
  constexpr double kRefreshMs = 400;
  constexpr std::size_t kSettlingFrames = 3;  // the first ones wait for the driver's compiler
  if (std::exchange(transport_, transport) != transport) {
    recent_.clear();
    sinceRefresh_ = 0;
  }
  if (recent_.size() == kMostFrames) recent_.pop_front();
  recent_.push_back(frame.report);
  sinceRefresh_ = std::min(sinceRefresh_ + 1, recent_.size());
  if (recent_.size() <= kSettlingFrames || frame.report.startMs - profile_.latest.startMs > kRefreshMs)
    refreshProfile();
  for (const Span& span : frame.report.sourceSpans) sourceMs_[span.name] = span.durationMs;
  addToPlots(frame);
}

void History::refreshProfile() {
  const std::size_t count = std::exchange(sinceRefresh_, 0);
  profile_ = {.latest = recent_.back()};
  for (std::size_t i = recent_.size() - count; i < recent_.size(); ++i) {
    addSpans(profile_.meanSpans, recent_[i].spans);
    profile_.meanMs += recent_[i].wallMs / count;
  }
  for (Span& span : profile_.meanSpans) {
    span.durationMs /= count;
    span.hostBytes /= count;
    profile_.hostBytes += span.hostBytes;
  }
  const FrameReport& last = recent_.back();
  profile_.framesPerSecond =
      1000 * count / (last.startMs + last.wallMs - recent_[recent_.size() - count].startMs);
  byTransport_[transport_] = profile_;
}

void History::addToPlots(const RenderNews::Frame& frame) {
  constexpr std::size_t kMostPoints = 512;
  if (frame.number < lastPlotted_ || plots_.size() != frame.report.plotValues.size()) {
    plots_.assign(frame.report.plotValues.size(), {});
    plotStride_ = 1;
  }
  if (std::exchange(lastPlotted_, frame.number) == frame.number || frame.number % plotStride_ != 0) return;
  for (std::size_t i = 0; i < plots_.size(); ++i) plots_[i].push_back(frame.report.plotValues[i]);
  if (plots_.empty() || plots_[0].size() < kMostPoints) return;
  for (std::vector<float>& series : plots_) {
    for (std::size_t i = 0; i < kMostPoints / 2; ++i) series[i] = series[2 * i + 1];
    series.resize(kMostPoints / 2);
  }
  plotStride_ *= 2;
}

}  // namespace ks
