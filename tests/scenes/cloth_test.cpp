#include <support/support.h>

#include <algorithm>
#include <glm/glm.hpp>
#include <random>

namespace ks::test {
namespace cloth {

using Particles = std::vector<glm::vec4>;

constexpr int kSide = 24;

Controls smallCloth() {
  return controlsFor("cloth", {{"side", std::to_string(kSide)}, {"steps", "12"}});
}

// The most that a link between two whole particles is stretched, or NaN.
double worstStretch(const Particles& pos, int side) {
  double worst = 0;
  for (int i = 0; i < side * side; ++i) {
    for (const int j : {i % side > 0 ? i - 1 : i, i >= side ? i - side : i}) {
      const double stretch = glm::distance(glm::dvec3(pos[i]), glm::dvec3(pos[j])) * (side - 1) / 4 - 1;
      if (std::isnan(stretch)) return stretch;
      if (pos[i].w > 0 && pos[j].w > 0) worst = std::max(worst, stretch);
    }
  }
  return worst;
}

std::ptrdiff_t tornOut(Player& player) {
  return std::ranges::count(read<glm::vec4>(player, "pos"), 0.0F, [](glm::vec4 p) { return p.w; });
}

TEST(Cloth, FallsDrapesAndFliesWithoutStretchingTearingOrSlidingOff) {
  Player player;
  const Controls controls = smallCloth();
  for (int frame = 0; frame < 240; ++frame) {
    play(player, controls);
    ASSERT_LT(worstStretch(read<glm::vec4>(player, "pos"), kSide), 0.02) << "in frame " << frame;
  }
  EXPECT_EQ(tornOut(player), 0);
  const Particles pos = read<glm::vec4>(player, "pos");
  EXPECT_LT(glm::distance(glm::vec3(pos[6 * kSide + 6]), glm::vec3(0, 0.87, 0)), 0.2);
  for (const glm::vec4 p : pos) ASSERT_GT(glm::length(glm::vec3(p)), 0.85);
}

TEST(Cloth, OneFrameBoundsTheStretchOfTheFinestClothHoweverItLay) {
  Player player;
  const Controls controls = controlsFor("cloth", {{"side", "512"}, {"steps", "1"}});
  play(player, controls, 0);
  Particles pos = read<glm::vec4>(player, "pos");
  std::mt19937 random(1);
  for (glm::vec4& p : pos) p = {1.2F * p.x, p.y + 1e-5F * static_cast<float>(random() % 1000), p.z, 1};
  write(player, "pos", pos);
  player.renderFrame();
  EXPECT_LT(worstStretch(read<glm::vec4>(player, "pos"), 512), 0.02);
}

TEST(Cloth, TheLeftButtonHoldsItAndAHardPullRipsIt) {
  Player player;
  Controls controls = smallCloth();
  play(player, controls, 120);
  controls.pointer = {glm::dvec2(30, 20), 1};
  play(player, controls, 10);
  const auto grip = read<glm::vec4>(player, "grip");
  const auto held = std::ranges::max_element(grip, {}, [](glm::vec4 g) { return g.w; });
  ASSERT_GT(held->w, 0);
  EXPECT_LT(glm::distance(glm::vec3(read<glm::vec4>(player, "pos")[held - grip.begin()]), glm::vec3(*held)),
            0.2);
  EXPECT_EQ(tornOut(player), 0);

  for (int frame = 1; frame <= 40; ++frame) {
    controls.pointer = {glm::dvec2(30 + 3 * frame, 20 + frame), 1};
    play(player, controls);
  }
  EXPECT_GT(tornOut(player), 0);
  EXPECT_LT(tornOut(player), kSide * kSide / 2);
}

TEST(Cloth, TheRightButtonCutsIt) {
  Player player;
  Controls controls = smallCloth();
  controls.pointer = {glm::dvec2(30, 20), 0};
  play(player, controls, 120);
  controls.pointer = {glm::dvec2(30, 20), 2};
  play(player, controls, 2);
  EXPECT_GT(tornOut(player), 0);
  EXPECT_LT(tornOut(player), 30);
}

}  // namespace cloth
}  // namespace ks::test
