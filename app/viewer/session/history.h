// The last few seconds of frames, for the profiler and the plots.
#pragma once

#include <deque>
#include <map>
#include <vector>

#include "viewer/session/render_thread.h"

namespace ks {

// Refreshed a few times a second, so that the figures can be read.
struct Profile {
  FrameReport latest;
  std::vector<Span> meanSpans;
  double meanMs = 0;
  double framesPerSecond = 0;
  std::uint64_t hostBytes = 0;
};

class History {
 public:
  void add(const RenderNews::Frame& frame, Transport transport);
  // Forgets what was measured for another scene or device.
  void clear() { *this = {}; }

  const Profile& profile() const { return profile_; }
  std::vector<FrameReport> recentFrames() const { return {recent_.begin(), recent_.end()}; }
  // The last profile taken with each transport.
  const std::map<Transport, Profile>& byTransport() const { return byTransport_; }
  // How long each piece of a source's work took, the last time that it was done.
  const std::map<std::string, double>& sourceMs() const { return sourceMs_; }
  // One series for each `show plot`, since the last restart, thinned out as it grows.
  const std::vector<std::vector<float>>& plots() const { return plots_; }

 private:
  void addToPlots(const RenderNews::Frame& frame);
  void refreshProfile();

  std::deque<FrameReport> recent_;
  std::size_t sinceRefresh_ = 0;
  Transport transport_ = Transport::None;
  Profile profile_;
  std::map<Transport, Profile> byTransport_;
  std::map<std::string, double> sourceMs_;
  std::vector<std::vector<float>> plots_;
  std::uint32_t lastPlotted_ = 0;
  std::uint32_t plotStride_ = 1;
};

}  // namespace ks
