// A run of a scene as the command line asks for it, with or without a window.
#pragma once

#include <kernelscope/player.h>
#include <kernelscope/preset.h>

#include <optional>
#include <string>
#include <vector>

#include "batch/fitter.h"
#include "batch/run_meter.h"
#include "batch/sweep.h"
#include "platform/file.h"
#include "runtime/change.h"

namespace ks {

struct BufferFile {
  std::string buffer;
  fs::path path;
  std::string digest;         // of a file to load
  bool isFromPreset = false;  // and not from --load

  bool operator==(const BufferFile&) const = default;
};

std::vector<BufferFile> loadsOf(const Preset& preset);
void loadBuffers(Player& player, const std::vector<BufferFile>& loads);

// A snapshot that a run goes on from.
struct Resumption {
  fs::path path;
  std::string digest;
  int framesRun = 0;
  bool isReplayable = false;  // the run's own settings, from the setup on, lead to the same state
};

Resumption resumptionFrom(const fs::path& snapshot);

struct RunPlan {
  Controls controls;
  std::vector<Sweep> sweeps;
  Animation animation;
  int firstFrame = 0;           // frames before it are run but not written
  std::optional<int> endFrame;  // one past the last frame
  int filmLength = 0;           // the frames across which sweeps move
  int samples = 0;              // 0: the scene's default
  double dt = kFixedDt;
  FitOptions fit;
  std::optional<Resumption> resumes;
  std::vector<BufferFile> loads;
  std::vector<BufferFile> dumps;
  fs::path saveState;
  fs::path screenshot;
  fs::path trace;

  // For a run with no window: settles `controls.fit`, if that is asked for.
  void fitToDevice();
  bool changesSettings() const { return !sweeps.empty() || !animation.tracks.empty(); }
  Controls controlsAt(int frame) const;
  // Applies the first frame's controls, goes on from the snapshot, and loads buffers.
  void start(Player& player) const;
  // A picture's preset, with the loads, sweeps and keys that led to it.
  Preset withHistory(Preset preset, const Usage& usage) const;
  Preset presetOf(const Player& player) const { return withHistory(player.preset(), player.usage()); }
  // Whether it takes more of the last frame than a film does.
  bool readsLastFrame() const { return !dumps.empty() || !saveState.empty() || !screenshot.empty(); }
  // The dumps, the snapshot, the screenshot and the trace of a run with no window.
  void finish(Player& player, const RunMeter& meter) const;
};

}  // namespace ks
