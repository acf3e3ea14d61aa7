#include <support/support.h>

#include <algorithm>
#include <glm/glm.hpp>
#include <numeric>

namespace ks::test {
namespace slime {

double mean(const std::vector<float>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

// Each agent is counted once, and diffusion loses nothing.
TEST(Slime, TheTrailRisesTowardsAMeanOfOneAtAnyCountAndSide) {
  Player player;
  for (const auto& [count, side] : {std::pair("1", "16"), {"1003", "67"}, {"20000", "800"}}) {
    play(player,
         controlsFor("slime", {{"count", count}, {"side", side}, {"warmup", "0"}, {"fading", "0.25"}}), 5);
    EXPECT_NEAR(mean(read<float>(player, "trail")), 1 - std::pow(0.75, 5), 1e-5) << count;
  }
}

TEST(Slime, AgentsGatherInVeinsOnlyIfTheyTurn) {
  const auto shareInTheBusiestTenth = [](const std::string& turn) {
    Player player;
    play(player,
         controlsFor("slime",
                     {{"count", "30000"}, {"side", "256"}, {"warmup", "0"}, {"steps", "15"}, {"turn", turn}}),
         10);
    std::vector<float> trail = read<float>(player, "trail");
    std::ranges::sort(trail, std::greater());
    trail.resize(trail.size() / 10);
    return mean(trail) / 10;
  };
  EXPECT_GT(shareInTheBusiestTenth("28"), 0.35);
  EXPECT_LT(shareInTheBusiestTenth("0"), 0.3);
}

TEST(Slime, TheLeftButtonGathersAgentsAndTheRightDrivesThemOff) {
  const auto agentsNearThePointer = [](int buttons) {
    Player player;
    Controls controls =
        controlsFor("slime", {{"count", "10000"}, {"side", "64"}, {"warmup", "0"}, {"stride", "0"}});
    controls.pointer = {glm::dvec2(32, 12), buttons};
    play(player, controls, 40);
    return std::ranges::count_if(read<glm::vec2>(player, "places"), [](glm::vec2 place) {
      return glm::distance(place, glm::vec2(8.0 / 9, 0.25)) < 0.05;
    });
  };
  const auto undisturbed = agentsNearThePointer(0);
  EXPECT_GT(agentsNearThePointer(1), 2 * undisturbed);
  EXPECT_LT(agentsNearThePointer(2), undisturbed / 2);
}

}  // namespace slime
}  // namespace ks::test
