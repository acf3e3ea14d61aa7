#include <array>
#include <glm/vec4.hpp>
#include <random>

#include "support/support.h"

namespace ks::test {
namespace buddhabrot {

constexpr int kSide = 4;
constexpr std::array kExposures{0.028, 0.034, 0.11};

// Visits to each pixel per unit of area, from evenly spread starts with no survey and no mirror.
std::vector<glm::dvec3> plainBuddhabrot(glm::dvec2 center, double height, glm::ivec3 limits, int shortest) {
  constexpr int kOrbits = 1'500'000;
  const double pixel = height / kSide;
  std::vector<glm::dvec3> visits(static_cast<std::size_t>(kSide) * kSide);
  std::mt19937 random(5);
  std::array<std::array<double, 2>, 64> path{};
  for (int i = 0; i < kOrbits; ++i) {
    const double cx = random() * 0x1p-30 - 2;
    const double cy = random() * 0x1p-30 - 2;
    int time = 0;
    double x = 0;
    double y = 0;
    while (time < 63 && x * x + y * y <= 4) {
      const double next = x * x - y * y + cx;
      y = 2 * x * y + cy;
      x = next;
      path[++time] = {x, y};
    }
    if (time < shortest || time == 63) continue;
    for (int n = 2; n < time; ++n) {
      const double column = kSide / 2.0 + (path[n][0] - center.x) / pixel;
      const double row = kSide / 2.0 - (path[n][1] - center.y) / pixel;
      if (column < 0 || row < 0 || column >= kSide || row >= kSide) continue;
      visits[static_cast<int>(row) * kSide + static_cast<int>(column)] +=
          glm::dvec3(time <= limits.r, time <= limits.g, time <= limits.b) * (16 / (pixel * pixel * kOrbits));
    }
  }
  return visits;
}

TEST(Buddhabrot, EachChannelMatchesPlainSamplingWhateverTheOrderOfTheLimits) {
  for (const glm::ivec3 limits : {glm::ivec3(60, 30, 15), glm::ivec3(20, 50, 20)}) {
    Player player;
    player.apply(controlsFor("buddhabrot",
                             {{"red", std::to_string(limits.r)},
                              {"green", std::to_string(limits.g)},
                              {"blue", std::to_string(limits.b)},
                              {"shortest", "8"},
                              {"orbits", "65536"},
                              {"view.center", "-0.4,0.2"},
                              {"view.height", "1.2"},
                              {"view.rotate", "0"}},
                             {kSide, kSide}));
    player.renderFrame(8);
    const auto screen = read<glm::vec4>(player, "screen");
    const auto expected = plainBuddhabrot({-0.4, 0.2}, 1.2, limits, 8);
    for (std::size_t i = 0; i < screen.size(); ++i) {
      for (int c = 0; c < 3; ++c)
        EXPECT_NEAR(screen[i][c] / kExposures[c], expected[i][c], 0.06 * expected[i][c]) << i << ' ' << c;
    }
  }
}

TEST(Buddhabrot, NoiseFallsAsSamplesAccumulateAndARunRepeatsToTheByte) {
  Player player;
  const auto picture = [&](unsigned seed, int samples) {
    Controls controls = controlsFor("buddhabrot", {{"orbits", "4096"}, {"red", "500"}});
    controls.seed = seed;
    player.apply(controls);
    player.renderFrame(samples);
    return player.readPicture();
  };
  EXPECT_LT(meanDifference(picture(1, 36), picture(2, 36)),
            0.35 * meanDifference(picture(1, 1), picture(2, 1)));
  EXPECT_EQ(picture(1, 3).rgba, picture(1, 3).rgba);
}

}  // namespace buddhabrot
}  // namespace ks::test
