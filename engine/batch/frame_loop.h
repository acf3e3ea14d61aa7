// The one loop that every run without a person at the controls goes through: films, posters, benchmarks,
// checks and trials.
#pragma once

#include <kernelscope/player.h>

#include <climits>

#include "batch/run_meter.h"

namespace ks {

enum class FrameAction { Draw, Skip, Stop };

struct FrameLoop {
  int first = 0;
  int end = INT_MAX;          // one past the last frame
  int samples = 0;            // 0: the scene's default
  RunMeter* meter = nullptr;  // gets the frames that are drawn

  // Gets the player ready for a frame, as by applying its controls. Without it every frame is drawn.
  std::function<FrameAction(int frame)> before;
  std::function<void(int frame)> after;

  void run(Player& player) const {
    for (int frame = first; frame < end; ++frame) {
      const FrameAction action = before ? before(frame) : FrameAction::Draw;
      if (action == FrameAction::Stop) return;
      if (action == FrameAction::Skip) player.skipFrame();
      if (action == FrameAction::Draw) player.renderFrame(samples);
      if (action == FrameAction::Draw && meter) meter->add(player.lastFrame());
      if (after) after(frame);
    }
  }
};

}  // namespace ks
