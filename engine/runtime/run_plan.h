// A run of a scene as the command line asks for it, with or without a window.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/player.h"
#include "runtime/sweep.h"

namespace ks {

struct BufferFile {
  std::string buffer;
  fs::path path;
};

struct RunPlan {
  Controls controls;
  std::vector<Sweep> sweeps;
  int firstFrame = 0;           // frames before it are run but not written
  std::optional<int> endFrame;  // one past the last frame
  int filmLength = 0;           // the frames across which sweeps move
  int samples = 0;              // 0: the scene's default
  double dt = kFixedDt;
  std::vector<BufferFile> loads;
  std::vector<BufferFile> dumps;
  fs::path screenshot;
  fs::path trace;

  Controls controlsAt(int frame) const;
  // Applies the first frame's controls, loads buffers, and checks that the outputs can be written.
  void start(Player& player) const;
  void writeDumps(Player& player) const;
};

}  // namespace ks
