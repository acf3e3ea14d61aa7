// Adds up the frames of a run, for --json, `bench` and --trace.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "platform/file.h"
#include "render/display.h"
#include "runtime/configuration.h"
#include "runtime/frame_report.h"

namespace ks {

struct RunSummary {
  std::string scene;
  std::string device;
  std::string transport;
  std::string reason;    // why the transport is `copy`
  std::string renderer;  // empty if the scene shows no points
  Size size;
  Settings fitted;
  int frames = 0;
  int framesShown = 0;  // by a window, which skips frames when the display is the slower
  double msPerFrame = 0;
  double firstFrameMs = 0;  // from the start of the program
  std::uint64_t hostBytesPerFrame = 0;
  std::vector<Span> spansPerFrame;
  std::map<std::string, double> ratesPerSecond;  // by unit, over the time of the passes that name it
  std::map<std::string, double> windowMs;        // what the window's own thread spends on a frame
  std::map<std::string, double> sourceMs;        // what sources did on the host, in the whole run
};

// By nowMs(). A worker takes that of its command.
double& programStartMs();

class RunMeter {
 public:
  // The first frame is counted, but left out of the averages once there are others.
  explicit RunMeter(bool keepsTrace = false) : keepsTrace_(keepsTrace) {}

  void add(const FrameReport& frame);
  // For a frame that is not measured, but for what its sources did.
  void addSources(const FrameReport& frame);
  RunSummary summary(const Configuration& configuration, Transport transport = Transport::None) const;
  const std::vector<FrameReport>& trace() const { return trace_; }

 private:
  bool keepsTrace_;
  int frames_ = 0;
  int averaged_ = 0;
  double firstFrameMs_ = 0;
  double totalMs_ = 0;
  std::vector<Span> spans_;
  std::map<std::string, double> sourceMs_;
  std::map<std::string, std::map<std::string, double>> work_;  // by unit, then by kernel
  std::vector<FrameReport> trace_;
};

// In the Trace Event format, which Perfetto and chrome://tracing open.
void writeTrace(const fs::path& path, const std::vector<FrameReport>& frames);

}  // namespace ks
