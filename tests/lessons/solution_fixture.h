// Plays a shipped lesson's solution, small.
#pragma once

#include <array>

#include "lesson_files.h"
#include "support/support.h"

namespace ks::test::solutions {

using Float2 = std::array<float, 2>;
using Float4 = std::array<float, 4>;

constexpr Size kPicture{61, 37};

class Solution : public ::testing::Test {
 protected:
  void open(const std::string& lesson, const Settings& settings = {}, int frames = 1) {
    Controls controls = controlsFor(makeScene(solutionFile(lesson)), settings, kPicture);
    controls.sizeOverridesScene = true;
    play(player, controls, frames);
  }

  std::vector<Float4> screen() { return read<Float4>(player, "screen"); }

  // The picture that a kernel of ours draws.
  static std::vector<Float4> drawnBy(const std::string& source) {
    Player plain;
    play(plain, controlsFor(sceneFrom(source), {}, kPicture));
    return read<Float4>(plain, "screen");
  }

  Player player;
};

}  // namespace ks::test::solutions
