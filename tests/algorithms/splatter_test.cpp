#include <cmath>
#include <random>

#include "support/support.h"

namespace ks::test {
namespace splatting {

// Odd, so that rows end in the middle of a vector.
constexpr Size kPicture{37, 23};

struct Cloud {
  std::vector<float> positions;
  std::vector<std::uint8_t> colors;
  std::vector<double> sums = std::vector<double>(kPicture.pixels() * 3);
};

// With no view, a position is a pixel. `hot` of the points fall on three pixels; some others miss the
// picture.
Cloud randomCloud(int count, int lanes, double hot) {
  std::mt19937 random(count);
  Cloud cloud;
  for (int i = 0; i < count; ++i) {
    const bool isHot = std::bernoulli_distribution(hot)(random);
    const int x = isHot ? 7 + i % 3 : static_cast<int>(random() % (kPicture.width + 4)) - 2;
    const int y = isHot ? 5 : static_cast<int>(random() % (kPicture.height + 4)) - 2;
    const bool lost = i % 101 == 100;
    cloud.positions.push_back(lost ? NAN : static_cast<float>(x) + 0.5F);
    cloud.positions.push_back(static_cast<float>(y) + 0.5F);
    cloud.positions.resize(cloud.positions.size() + lanes - 2);
    for (int channel = 0; channel < 4; ++channel) {
      cloud.colors.push_back(random() % 256);
      if (!lost && channel < 3 && x >= 0 && y >= 0 && x < kPicture.width && y < kPicture.height)
        cloud.sums[(y * kPicture.width + x) * 3 + channel] += cloud.colors.back();
    }
  }
  return cloud;
}

// Draws twice, to show that one frame leaves nothing behind for the next.
void expectExactSums(int count, int lanes, const std::string& colorType, double hot) {
  SCOPED_TRACE(fmt::format("{} points of float{} and {}", count, lanes, colorType));
  const Cloud cloud = randomCloud(count, lanes, hot);
  const ScenePtr scene = sceneFrom(fmt::format(R"(//@ param int count = 1
    //@ buffer float{} pos[count]
    //@ buffer {} tint[count]
    //@ buffer int spare[1]
    //@ show points pos color=tint brightness=0.001
    kernel void idle(global int* spare) {{}})",
                                               lanes, colorType));
  Player player;
  player.apply(controlsFor(scene, {{"count", std::to_string(count)}}, kPicture));
  write(player, "pos", cloud.positions);
  std::vector<float> floats(cloud.colors.begin(), cloud.colors.end());
  for (float& channel : floats) channel /= 255;
  if (colorType == "float4")
    write(player, "tint", floats);
  else
    write(player, "tint", cloud.colors);

  player.renderFrame();
  const auto first = read<float>(player, "screen");
  const double light = 0.001 * kPicture.height * kPicture.height / std::max(1, count) / 255;
  for (std::size_t i = 0; i < cloud.sums.size(); ++i)
    ASSERT_NEAR(first[i / 3 * 4 + i % 3] / light, cloud.sums[i], cloud.sums[i] * 5e-7) << "pixel " << i / 3;
  player.renderFrame();
  EXPECT_EQ(read<float>(player, "screen"), first);
}

TEST(Splatter, AnyNumberOfPointsAddsUpExactly) {
  for (const int count : {0, 1, 7, 257, 5003}) expectExactSums(count, 2, "uchar4", 0);
}

TEST(Splatter, TakesPositionsInSpaceAndColoursAsFloats) {
  expectExactSums(3001, 4, "float4", 0);
}

TEST(Splatter, HotPixelsOverflowEveryChannelAndLoseNothing) {
  expectExactSums(600'007, 2, "uchar4", 0.95);
}

}  // namespace splatting
}  // namespace ks::test
