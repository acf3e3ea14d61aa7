#include <cmath>
#include <numeric>

#include "support/support.h"

namespace ks::test {
namespace flame {

constexpr Size kPicture{61, 47};

Controls stillFlame(Settings settings = {}) {
  settings.insert({{"count", "20011"}, {"motion", "0"}, {"memory", "2"}});
  return controlsFor("flame", settings, kPicture);
}

Bitmap pictureOf(const Controls& controls, int frames = 1) {
  Player player;
  play(player, controls, frames);
  return player.readPicture();
}

TEST(Flame, ASeedRepeatsItsFlameAndAnotherGivesANewOne) {
  Controls controls = stillFlame({{"count", "500000"}});
  const Bitmap first = pictureOf(controls);
  EXPECT_EQ(meanDifference(pictureOf(controls), first), 0);
  const double noise = meanDifference(pictureOf(controls, 4), first);
  ++controls.seed;
  EXPECT_GT(meanDifference(pictureOf(controls), first), 10 * noise);
}

TEST(Flame, DensityIntegratesToOneOverThePlane) {
  Player player;
  play(player,
       stillFlame({{"view.height", "470"},
                   {"inner", "1,0,0"},
                   {"middling", "1,0,0"},
                   {"outer", "1,0,0"},
                   {"cores", "3"}}),
       3);
  const auto density = read<float>(player, "history");
  EXPECT_NEAR(std::accumulate(density.begin(), density.end(), 0.0) * 10 * 10, 1, 2e-3);
}

TEST(Flame, BrightnessFollowsTheLogarithmOfDensity) {
  Player player;
  play(player, stillFlame({{"inner", "1,0,0"}, {"middling", "1,0,0"}, {"outer", "1,0,0"}}));
  const auto density = read<float>(player, "history");
  const auto screen = read<float>(player, "screen");
  EXPECT_GT(std::ranges::max(density), 0.5);
  for (std::size_t i = 0; i < kPicture.pixels(); ++i) {
    const double level = std::log2(1 + 4.0 * density[i]);
    ASSERT_NEAR(screen[4 * i], level * (0.08 + 0.14 * level), 1e-3);
  }
}

TEST(Flame, AStillFlameSharpensWithEveryFrame) {
  const Bitmap settled = pictureOf(stillFlame({{"count", "4000000"}}));
  EXPECT_LT(meanDifference(pictureOf(stillFlame(), 31), settled),
            0.5 * meanDifference(pictureOf(stillFlame()), settled));
}

TEST(Flame, TwofoldSymmetrySurvivesAHalfTurn) {
  const auto changeByHalfTurn = [](Settings settings) {
    settings["count"] = "500000";
    const Bitmap upright = pictureOf(stillFlame(settings));
    settings["view.rotate"] = "180";
    return meanDifference(pictureOf(stillFlame(settings)), upright);
  };
  EXPECT_LT(changeByHalfTurn({{"symmetry", "2"}}), 0.25 * changeByHalfTurn({{"symmetry", "1"}}));
}

}  // namespace flame
}  // namespace ks::test
