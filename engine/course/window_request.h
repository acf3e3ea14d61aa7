// What the command line asks of the window. It stands here so that neither needs to know the other.
#pragma once

#include <functional>

#include "batch/run_meter.h"
#include "batch/run_plan.h"
#include "interop/sharing_probe.h"

namespace ks {

// Empty paths stand for the course that is built in, and the usual folder.
struct LessonRequest {
  fs::path course;
  fs::path answers;
  int number = 0;  // 0: the next that has not been passed
};

struct WindowRequest {
  RunPlan plan;
  std::string input;            // as it was typed; with none, the window offers to go on from last time
  bool asksAboutInput = false;  // it holds code from someone else, so the plan has another scene
  Animation animation;          // for the timeline, unless the plan counts its frames
  int catchUpFrames = 0;        // of a picture that is being opened again
  std::vector<BufferFile> catchUpLoads;  // before those; the window opens even if they do not fit it
  std::vector<Diagnostic> warnings;
  bool sizeWasGiven = false;
  bool wantsSummary = false;
  bool fullScreen = false;
  bool tour = false;
  double tourSeconds = 15;
  bool showPanel = true;
  bool showProfiler = false;
  std::optional<double> timeout;        // for a frame's kernels
  std::optional<LessonRequest> lesson;  // it takes the place of the plan's scene
};

// All are empty in a build without the viewer.
struct WindowSystem {
  // Returns when the window closes.
  std::function<RunSummary(const WindowRequest&)> run;
  // Tries sharing with a hidden window. Returns why it does not work (no display, say), or "" if it does.
  std::function<std::string(const Device&)> whyNotSharing;
  SharingProbe probeSharing;
};

}  // namespace ks
