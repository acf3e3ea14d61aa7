#include <support/support.h>

#include <algorithm>
#include <glm/glm.hpp>

namespace ks::test {
namespace flock {

constexpr int kCount = 600;

Controls smallFlock(const Settings& settings = {}) {
  Controls controls = controlsFor("flock", settings, {32, 18});
  controls.set("count", std::to_string(kCount));
  return controls;
}

TEST(Flock, KeepsEveryBirdFlyingNearTheRoost) {
  Player player;
  play(player, smallFlock(), 240);
  std::vector<int> seen(kCount);
  for (const glm::vec4 p : read<glm::vec4>(player, "pos")) {
    ASSERT_LT(glm::length(glm::vec3(p)), 7);
    ++seen.at(static_cast<std::size_t>(p.w));
  }
  EXPECT_THAT(seen, ::testing::Each(1));
  for (const glm::vec4 v : read<glm::vec4>(player, "vel")) ASSERT_LT(glm::length(glm::vec3(v)), 4);
}

// The mean square of how a bird's velocity differs from that of its neighbours.
double discord(const std::string& alignment) {
  Player player;
  play(player, smallFlock({{"alignment", alignment}}), 90);
  double sum = 0;
  for (const glm::vec4 along : read<glm::vec4>(player, "along")) {
    const glm::vec3 slip = glm::vec3(along) / (along.w + 0.5F);
    sum += glm::dot(slip, slip);
  }
  return sum / kCount;
}

TEST(Flock, AlignmentMakesNeighboursFlyAlike) {
  EXPECT_LT(discord("1"), discord("0") / 3);
}

// How many birds are near the line of sight through the middle of the picture.
std::ptrdiff_t birdsUnderThePointer(int buttons) {
  Player player;
  Controls controls = smallFlock({{"view.pitch", "0"}, {"view.target", "0,0,0"}});
  controls.pointer = {glm::dvec2(16, 9), buttons};
  play(player, controls, 60);
  return std::ranges::count_if(read<glm::vec4>(player, "pos"),
                               [](glm::vec4 p) { return std::hypot(p.x, p.y) < 0.7; });
}

TEST(Flock, TheLeftButtonScaresBirdsAndTheRightCallsThem) {
  const std::ptrdiff_t undisturbed = birdsUnderThePointer(0);
  EXPECT_LT(birdsUnderThePointer(1), undisturbed / 2);
  EXPECT_GT(birdsUnderThePointer(2), undisturbed);
}

}  // namespace flock
}  // namespace ks::test
