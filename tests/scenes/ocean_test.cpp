#include <complex>
#include <numbers>

#include "support/support.h"

namespace ks::test {
namespace ocean {

constexpr double kGravity = 9.81;

TEST(Ocean, OneWaveTravelsAtTheSpeedOfDeepWaterAndItsWaterRollsInCircles) {
  constexpr int kSide = 64;
  constexpr int kFrames = 20;
  constexpr double kSpan = 100;
  Player player;
  player.apply(controlsFor("ocean", {{"side", "64"}, {"span", "100"}, {"chop", "1"}}, {16, 9}));
  std::vector<float> amplitudes(4 * kSide * kSide);
  amplitudes[4 * (4 * kSide + 3)] = 0.25F;  // three periods along x and four along z
  write(player, "amplitudes", amplitudes);
  for (int i = 0; i <= kFrames; ++i) player.renderFrame();

  const double k = 2 * std::numbers::pi * 5 / kSpan;
  const auto surface = read<float>(player, "surface");
  for (int i = 0; i < kSide * kSide; ++i) {
    const int column = i % kSide;
    const int row = i / kSide;
    const double x = column * kSpan / kSide;
    const double z = row * kSpan / kSide;
    const double phase = k * (0.6 * x + 0.8 * z) - std::sqrt(kGravity * k) * kFrames * kFixedDt;
    // Gerstner's wave: water moves towards the crests.
    ASSERT_NEAR(surface[4 * i], x - kSpan / 2 - 0.6 * 0.5 * std::sin(phase), 1e-4);
    ASSERT_NEAR(surface[4 * i + 1], 0.5 * std::cos(phase), 1e-4);
    ASSERT_NEAR(surface[4 * i + 2], z - kSpan / 2 - 0.8 * 0.5 * std::sin(phase), 1e-4);
  }
}

TEST(Ocean, TheWindRaisesWavesOfTheHeightThatPiersonAndMoskowitzFound) {
  Player player;
  for (const double wind : {8, 12}) {
    play(player,
         controlsFor("ocean",
                     {{"side", "256"}, {"span", "1500"}, {"chop", "0"}, {"wind", std::to_string(wind)}},
                     {16, 9}));
    const auto heights = read<float>(player, "heights");
    double squares = 0;
    for (const float height : heights) squares += height * height;
    const double significantHeight = 4 * std::sqrt(squares / heights.size());
    EXPECT_NEAR(significantHeight / (0.21 * wind * wind / kGravity), 1, 0.08) << wind;
  }
}

TEST(Ocean, TheMeshIsDrawnFromTheSurfaceBufferAndLeavesTheScreenAlone) {
  Player player;
  play(player, controlsFor("ocean", {{"side", "64"}, {"MESH", "true"}}));
  EXPECT_FALSE(player.usage().written.contains("screen"));
  EXPECT_TRUE(player.configuration().vertexBuffers().contains("surface"));
  const Bitmap picture = player.readPicture();
  EXPECT_GT(meanDifference(picture, {picture.size, std::vector<std::uint8_t>(picture.rgba.size())}), 5);
}

}  // namespace ocean
}  // namespace ks::test
