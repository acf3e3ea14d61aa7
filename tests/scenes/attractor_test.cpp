#include <cmath>
#include <glm/glm.hpp>

#include "support/support.h"

namespace ks::test {
namespace attractor {

constexpr int kParticles = 2003;

std::vector<glm::dvec3> particlesOf(Player& player) {
  const auto x = read<float>(player, "xs");
  const auto y = read<float>(player, "ys");
  const auto z = read<float>(player, "zs");
  std::vector<glm::dvec3> particles(kParticles);
  for (int i = 0; i < kParticles; ++i) particles[i] = {x.at(i), y.at(i), z.at(i)};
  return particles;
}

Controls controlsWith(Settings settings) {
  settings["count"] = std::to_string(kParticles);
  return controlsFor("attractor", settings, {61, 47});
}

// How many particles a frame does not take to where `expected` says.
int strays(Player& player, const std::function<glm::dvec3(glm::dvec3)>& expected, double tolerance) {
  const auto before = particlesOf(player);
  player.renderFrame();
  const auto after = particlesOf(player);
  int count = 0;
  for (int i = 0; i < kParticles; ++i)
    count += glm::distance(after[i], expected(before[i])) < tolerance ? 0 : 1;
  return count;
}

TEST(Attractor, ParticlesFollowLorenzsEquationsUntilTheyAreReborn) {
  Player player;
  player.apply(controlsWith({{"springs", "1"}, {"lifetime", "5"}}));
  const auto flow = [](glm::dvec3 p) {
    for (int i = 0; i < 500; ++i)
      p += 0.01 / 500 * glm::dvec3(10 * (p.y - p.x), p.x * (28 - p.z) - p.y, p.x * p.y - 8 * p.z / 3);
    return p;
  };
  // A particle moves by about 1, and one in 300 is reborn.
  EXPECT_NEAR(strays(player, flow, 0.03), kParticles / 300.0, 1);
}

TEST(Attractor, ParticlesJumpByCliffordsMap) {
  Player player;
  player.apply(controlsWith({{"equations", "clifford"}, {"speed", "0.0001"}}));
  const auto map = [](glm::dvec3 p) {
    return glm::dvec3(std::sin(-1.4 * p.y) + std::cos(-1.4 * p.x),
                      std::sin(1.6 * p.x) + 0.7 * std::cos(1.6 * p.y), p.x);
  };
  EXPECT_EQ(strays(player, map, 2e-4), 0);
}

TEST(Attractor, ParticlesOfAMapThatHaveMergedPartAgain) {
  Player player;
  player.apply(controlsWith({{"equations", "clifford"}}));
  for (const char* buffer : {"xs", "ys"})
    write(player, buffer, std::vector<float>(read<float>(player, buffer).size(), 0.5F));
  for (int frame = 0; frame < 100; ++frame) player.renderFrame();
  const auto particles = particlesOf(player);
  EXPECT_GT(
      std::ranges::count_if(particles, [&](glm::dvec3 p) { return glm::distance(p, particles[0]) > 0.1; }),
      kParticles / 2);
}

TEST(Attractor, EveryParticleIsDrawnOnceHoweverManyCoresShareThem) {
  const Settings white{{"equations", "clifford"}, {"slow", "1,1,1"},   {"middling", "1,1,1"},
                       {"fast", "1,1,1"},         {"brightness", "1"}, {"view.distance", "10"}};
  for (const char* cores : {"1", "3"}) {
    Settings settings = white;
    settings["cores"] = cores;
    Player player;
    play(player, controlsWith(settings), 2);
    double light = 0;
    for (const glm::vec4& pixel : read<glm::vec4>(player, "screen")) light += pixel.g;
    EXPECT_NEAR(light / (47 * 47) * kParticles, kParticles, 0.01);
  }
}

TEST(Attractor, TheCameraMovesWhilePausedAndTheParticlesDoNot) {
  Player player;
  play(player, controlsWith({}));
  const auto particles = particlesOf(player);
  const Bitmap front = player.readPicture();
  player.apply(controlsWith({{"view.yaw", "90"}}));
  player.advance(0);
  EXPECT_TRUE(particlesOf(player) == particles);
  EXPECT_GT(meanDifference(player.readPicture(), front), 3);
}

TEST(Attractor, EveryFlowStaysBoundedAtTheEndsOfItsSliders) {
  Player player;
  for (const char* equations : {"lorenz", "aizawa", "thomas", "halvorsen", "rossler"}) {
    for (const char* shape : {"-1", "1"}) {
      player.apply(controlsWith({{"equations", equations}, {"shape", shape}, {"speed", "2"}}));
      for (int frame = 0; frame < 120; ++frame) player.advance(0.5);
      const auto lost =
          std::ranges::count_if(particlesOf(player), [](glm::dvec3 p) { return !(glm::length(p) < 100); });
      EXPECT_EQ(lost, 0) << equations << " at shape " << shape;
    }
  }
}

TEST(Attractor, ParticlesThatFlyOffFromAWideSpringComeBack) {
  Player player;
  for (const char* equations : {"aizawa", "halvorsen", "rossler"}) {
    player.apply(controlsWith(
        {{"equations", equations}, {"spread", "0.2"}, {"lifetime", "30"}, {"shape", "-1"}, {"speed", "2"}}));
    for (int frame = 0; frame < 60; ++frame) {
      const auto lost =
          std::ranges::count_if(particlesOf(player), [](glm::dvec3 p) { return !(glm::length(p) < 100); });
      ASSERT_EQ(lost, 0) << equations << " after " << frame << " frames";
      player.advance(0.5);
    }
  }
}

}  // namespace attractor
}  // namespace ks::test
