#include <algorithm>
#include <cmath>
#include <cstring>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <glm/vec4.hpp>
#include <random>

#include "support/support.h"

namespace ks::test {
namespace fluid {

constexpr glm::vec3 kLow{-1, -0.55F, -0.5F};
constexpr glm::vec3 kHigh{1, 0.75F, 0.5F};
constexpr double kRestDepth = 0.4;

Controls tank(Settings settings, Size size = {8, 8}) {
  settings.insert({{"photons", "16"}, {"steps", "4"}});
  return controlsFor("fluid", settings, size);
}

template <typename Measure>
double meanOf(Player& player, const std::string& buffer, Measure measure) {
  const std::vector<glm::vec4> values = read<glm::vec4>(player, buffer);
  double sum = 0;
  for (const glm::vec4& value : values) sum += measure(value);
  return sum / static_cast<double>(values.size());
}

double meanSpeed(Player& player) {
  return meanOf(player, "vel", [](glm::vec4 v) { return glm::length(glm::vec3(v)); });
}

double meanX(Player& player) {
  return meanOf(player, "pos", [](glm::vec4 p) { return p.x; });
}

TEST(Fluid, TheDamBreaksAndComesToRestLevelWithItsVolume) {
  Player player;
  play(player, tank({{"count", "4000"}}));
  EXPECT_LT(meanX(player), -0.5);
  play(player, tank({{"count", "4000"}}), 800);
  EXPECT_LT(meanSpeed(player), 0.01);

  // A column of even density is twice as deep as its mean height.
  const auto height = [](glm::vec4 p) { return p.y - kLow.y; };
  EXPECT_NEAR(2 * meanOf(player, "pos", height), kRestDepth, 0.02 * kRestDepth);
  for (const float left : {-1.F, -0.5F, 0.F, 0.5F}) {
    const auto inQuarter = [&](glm::vec4 p) { return p.x >= left && p.x < left + 0.5F; };
    const double depth = 2 *
                         meanOf(player, "pos", [&](glm::vec4 p) { return inQuarter(p) ? height(p) : 0; }) /
                         meanOf(player, "pos", inQuarter);
    EXPECT_NEAR(depth, kRestDepth, 0.04 * kRestDepth) << left;
  }
}

TEST(Fluid, InATiltedTankTheSurfaceStaysHorizontal) {
  Player player;
  play(player, tank({{"count", "2000"}, {"tilt", "12,0"}, {"viscosity", "0.7"}}), 500);
  // The centroid of a trapezium of length 2.
  EXPECT_NEAR(meanX(player), std::tan(glm::radians(12.0)) / (3 * kRestDepth), 0.02);
}

TEST(Fluid, ADropFallsAtTheRateOfGravityInATankFiveMetresLong) {
  Player player;
  const Controls controls = tank({{"count", "10"}, {"start", "drop"}});
  const auto top = [&] { return std::ranges::max(read<glm::vec4>(player, "pos"), {}, &glm::vec4::y).y; };
  play(player, controls, 0);
  const double start = top();
  play(player, controls, 30);
  EXPECT_NEAR(2.5 * (start - top()), 9.81 * 0.5 * 0.5 / 2, 0.02);
}

TEST(Fluid, NoParticleLeavesTheTankOrTurnsNanAtTheEndsOfTheSliders) {
  std::mt19937 random(4);
  const auto pick = [&](const std::vector<std::string>& choices) {
    return choices[random() % choices.size()];
  };
  Player player;
  for (const char* count :
       {"1", "2", "9", "65", "799", "800", "801", "1500", "1501", "1502", "1503", "3000"}) {
    const Settings settings{{"count", count},
                            {"start", pick({"dam", "two_dams", "drop"})},
                            {"gravity", pick({"0", "20", "20"})},
                            {"viscosity", pick({"0", "1"})},
                            {"cohesion", pick({"0", "1"})},
                            {"tilt", pick({"-60,60", "60,60", "0,-60"})},
                            {"rocking", pick({"0", "30"})},
                            {"steps", pick({"4", "4", "8"})}};
    Controls controls = tank(settings);
    for (int frame = 0; frame < 60; ++frame) {
      controls.pointer = {glm::dvec2(random() % 8, random() % 8), static_cast<int>(random() % 4)};
      player.apply(controls);
      player.advance(frame % 7 == 0 ? 1.0 : 1.0 / 60);
    }
    SCOPED_TRACE(::testing::PrintToString(settings));
    for (const glm::vec4 p : read<glm::vec4>(player, "pos"))
      ASSERT_EQ(glm::clamp(glm::vec3(p), kLow, kHigh), glm::vec3(p));
    EXPECT_TRUE(std::isfinite(meanSpeed(player)));
    for (const float light : read<float>(player, "screen")) ASSERT_TRUE(std::isfinite(light));
  }
}

TEST(Fluid, TheThickestLiquidUnderTheMostGravityStillSettles) {
  Player player;
  play(player, tank({{"count", "1500"}, {"viscosity", "1"}, {"gravity", "20"}, {"cohesion", "1"}}), 400);
  EXPECT_LT(meanSpeed(player), 0.01);
}

TEST(Fluid, ParticlesLoadedOntoOnePointOrAsNanAreMadeWholeAgain) {
  Player player;
  const Controls controls = tank({{"count", "300"}});
  play(player, controls, 0);
  std::vector<glm::vec4> positions(300, glm::vec4(0, 0, 0, 1));
  positions[7] = glm::vec4(std::nanf(""));
  positions[8] = glm::vec4(1e30F);
  write(player, "pos", positions);
  play(player, controls, 3);
  for (const glm::vec4 p : read<glm::vec4>(player, "pos"))
    ASSERT_EQ(glm::clamp(glm::vec3(p), kLow, kHigh), glm::vec3(p));
}

TEST(Fluid, TheGridFindsTheNeighboursThatAllPairsDo) {
  Player player;
  play(player, tank({{"count", "1200"}}), 50);
  const auto ahead = read<glm::vec4>(player, "ahead");
  const auto lengths = read<std::uint8_t>(player, "list_length");
  const double reach = 2.15 * read<float>(player, "spacing")[0];
  for (std::size_t i = 0; i < ahead.size(); ++i) {
    const auto within = [&](double radius) {
      return std::ranges::count_if(
          ahead, [&](glm::vec4 p) { return glm::length(glm::vec3(p - ahead[i])) < radius; });
    };
    ASSERT_GE(lengths[i], within(0.9999 * reach)) << i;
    ASSERT_LE(lengths[i], within(1.0001 * reach)) << i;
  }
}

TEST(Fluid, TheLeftButtonStirsAndTheRightButtonTilts) {
  Player player;
  const auto hold = [&](int buttons, glm::dvec2 pixel) {
    Controls controls = tank({{"count", "1000"}, {"start", "drop"}, {"view.yaw", "0"}}, {40, 40});
    controls.pointer = {pixel, buttons};
    controls.restarts = buttons;
    play(player, controls, 120);
  };
  // About the line of sight, which the stirrer turns round.
  const auto angularMomentum = [&] {
    const auto pos = read<glm::vec4>(player, "pos");
    const auto vel = read<glm::vec4>(player, "vel");
    double sum = 0;
    for (std::size_t i = 0; i < pos.size(); ++i) sum += pos[i].x * vel[i].y - (pos[i].y + 0.35) * vel[i].x;
    return sum / static_cast<double>(pos.size());
  };
  hold(0, {20, 26});
  EXPECT_NEAR(angularMomentum(), 0, 0.005);
  hold(1, {20, 26});
  EXPECT_LT(angularMomentum(), -0.01);
  hold(2, {39, 20});
  EXPECT_GT(meanX(player), 0.3);
}

TEST(Fluid, ADraftLooksLikeTheFullTraceAndBothRepeatToTheByte) {
  const auto picture = [](const char* draft) {
    Player player;
    play(player, tank({{"count", "2000"}, {"draft", draft}}, {322, 181}), 40);
    return player.readPicture();
  };
  const Bitmap full = picture("false");
  EXPECT_EQ(picture("false").rgba, full.rgba);
  EXPECT_LT(meanDifference(picture("true"), full), 1.5);
  int blue = 0;
  for (std::size_t i = 0; i < full.rgba.size(); i += 4) blue += full.rgba[i + 2] > full.rgba[i] + 60 ? 1 : 0;
  EXPECT_GT(blue, full.size.pixels() / 25);
}

TEST(Fluid, TheGpuKernelsRunCleanUnderOclgrindAndAgreeWithTheCpuOnes) {
  if (run({"sh", "-c", "command -v oclgrind"}).code != 0) GTEST_SKIP() << "oclgrind is not installed";
  const Scratch scratch;
  const Outcome outcome = run({"oclgrind", "--data-races", programPath(), "render", "fluid", "--set",
                               "count=150", "--set", "steps=4", "--set", "photons=16", "--size", "16x12",
                               "-o", scratch.path("a.png"), "--dump", "vel=" + scratch.path("vel.npy")},
                              {"KS_DEVICE=Oclgrind"});
  ASSERT_EQ(outcome.code, 0) << outcome.err;
  EXPECT_THAT(outcome.err, AllOf(Not(HasSubstr("race")), Not(HasSubstr("Invalid"))));

  Player player;
  play(player, tank({{"count", "150"}}));
  const std::vector<float> expected = read<float>(player, "vel");
  const std::string bytes = readFile(scratch.path("vel.npy"));
  std::vector<float> found(expected.size());
  std::memcpy(found.data(), bytes.data() + bytes.size() - 4 * found.size(), 4 * found.size());
  EXPECT_THAT(found, ::testing::Pointwise(::testing::FloatNear(1e-3F), expected));
}

}  // namespace fluid
}  // namespace ks::test
