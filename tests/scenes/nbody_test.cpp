#include <cmath>
#include <glm/glm.hpp>
#include <random>

#include "support/support.h"

namespace ks::test {
namespace nbody {

struct System {
  std::vector<double> mass;
  std::vector<glm::dvec3> position;
  std::vector<glm::dvec3> velocity;

  static System of(Player& player) {
    System system;
    for (const glm::vec4& body : read<glm::vec4>(player, "pos")) {
      system.mass.push_back(body.w);
      system.position.emplace_back(body);
    }
    for (const glm::vec4& body : read<glm::vec4>(player, "vel")) system.velocity.emplace_back(body);
    return system;
  }

  double kinetic() const {
    double sum = 0;
    for (std::size_t i = 0; i < mass.size(); ++i) sum += mass[i] * glm::dot(velocity[i], velocity[i]) / 2;
    return sum;
  }

  double energy(double softening) const {
    double sum = kinetic();
    for (std::size_t i = 0; i < mass.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j)
        sum -= mass[i] * mass[j] / std::hypot(glm::distance(position[i], position[j]), softening);
    }
    return sum;
  }

  // Kick, drift, kick: not the scene's order, so that the two share no mistake.
  void step(double timestep, double softening) {
    kick(timestep / 2, softening);
    for (std::size_t i = 0; i < mass.size(); ++i) position[i] += timestep * velocity[i];
    kick(timestep / 2, softening);
  }

  void kick(double time, double softening) {
    for (std::size_t i = 0; i < mass.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        const glm::dvec3 d = position[j] - position[i];
        const double pull = time / std::pow(glm::dot(d, d) + softening * softening, 1.5);
        velocity[i] += pull * mass[j] * d;
        velocity[j] -= pull * mass[i] * d;
      }
    }
  }
};

std::string randomBodies(int count) {
  std::mt19937 random(count);
  std::uniform_real_distribution<double> spread(-1, 1);
  std::string text;
  for (int i = 0; i < count; ++i) {
    text += fmt::format("{} {}", i, (1 + spread(random)) / count);
    for (int column = 0; column < 6; ++column)
      text += fmt::format(" {}", spread(random) * (column < 3 ? 1 : 0.3));
    text += "\n";
  }
  return text;
}

double largestGap(const std::vector<glm::dvec3>& a, const std::vector<glm::dvec3>& b) {
  double largest = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    const double gap = glm::distance(a[i], b.at(i));
    largest = std::isnan(gap) ? INFINITY : std::max(largest, gap);
  }
  return largest;
}

std::vector<Settings> everyForceSum() {
  return {{}, {{"portable", "true"}}, {{"textbook", "true"}}};
}

Controls withSettings(Settings settings, const Settings& more) {
  settings.insert(more.begin(), more.end());
  return controlsFor("nbody", settings);
}

// The counts end inside a packet and a tile, and make both odd and even numbers of the largest tiles.
TEST(Nbody, EveryForceSumAgreesWithADoublePrecisionReference) {
  const Scratch scratch;
  Player player;
  for (const int count : {1, 2, 67, 513, 1031}) {
    const std::string file = scratch.write(fmt::format("bodies{}", count), randomBodies(count));
    std::optional<System> expected;
    double energy = 0;
    for (const Settings& method : everyForceSum()) {
      SCOPED_TRACE(fmt::format("{} bodies, {}", count, method.empty() ? "tuned" : method.begin()->first));
      Controls controls = withSettings(
          {{"bodies", file}, {"timestep", "0.001"}, {"softening", "0.05"}, {"steps", "2"}}, method);
      controls.restarts = player.configuration().controls.restarts + 1;
      player.apply(controls);
      if (!expected) {
        expected = System::of(player);
        energy = expected->energy(0.05);
        for (int i = 0; i < 2; ++i) expected->step(0.001, 0.05);
      }
      player.renderFrame();
      const System found = System::of(player);
      ASSERT_EQ(std::ssize(found.mass), count);
      EXPECT_LT(largestGap(found.position, expected->position), 3e-7);
      EXPECT_LT(largestGap(found.velocity, expected->velocity), 2e-7);  // the pulls change them by 2e-3
      EXPECT_NEAR(read<float>(player, "energy")[0], energy, 1e-5 * std::abs(energy));
    }
  }
}

// Chenciner and Montgomery's orbit, whose period is 6.32591398.
TEST(Nbody, TheFigureEightClosesAfterOnePeriod) {
  const Scratch scratch;
  const std::string file = scratch.write("eight.csv",
                                         "mass,x,y,z,vx,vy,vz\n"
                                         "1,0.97000436,-0.24308753,0,0.466203685,0.43236573,0\n"
                                         "1,-0.97000436,0.24308753,0,0.466203685,0.43236573,0\n"
                                         "1,0,0,0,-0.93240737,-0.86473146,0\n");
  Player player;
  player.apply(controlsFor(
      "nbody", {{"bodies", file}, {"softening", "0"}, {"timestep", "0.00316295699"}, {"steps", "1000"}}));
  const System start = System::of(player);
  player.renderFrame();
  EXPECT_GT(largestGap(System::of(player).position, start.position), 1);
  player.renderFrame();
  EXPECT_LT(largestGap(System::of(player).position, start.position), 2e-4);
  EXPECT_LT(largestGap(System::of(player).velocity, start.velocity), 2e-4);
}

void expectEnergyKept(const Settings& start) {
  Player player;
  player.apply(withSettings({{"softening", "0.01"}, {"timestep", "0.001"}, {"steps", "10"}}, start));
  const double before = System::of(player).energy(0.01);
  for (int frame = 0; frame < 100; ++frame) player.renderFrame();
  const double drift = (System::of(player).energy(0.01) - before) / std::abs(before);
  ::testing::Test::RecordProperty("drift", fmt::format("{}", drift));
  EXPECT_LT(std::abs(drift), 1e-4);
  EXPECT_NEAR(player.plotValues().at(0), drift, 1e-5);
}

TEST(Nbody, APlummerSphereKeepsItsEnergyForAThousandSteps) {
  expectEnergyKept({{"start", "plummer"}, {"count", "1000"}});
}

TEST(Nbody, TheNbabelClusterKeepsItsEnergyForAThousandSteps) {
  const auto file = sample("bodies/input1k");
  if (!file) GTEST_SKIP() << "the sample files are missing";
  expectEnergyKept({{"bodies", *file}});
}

TEST(Nbody, ThePlotShowsTheDriftOfACoarseStepAndRestartsWithAnotherSoftening) {
  Player player;
  const Settings coarse{{"start", "collapse"}, {"count", "200"}, {"timestep", "0.2"}};
  play(player, withSettings(coarse, {{"softening", "0.01"}}), 30);
  EXPECT_GT(std::abs(player.plotValues().at(0)), 0.01);
  play(player, withSettings(coarse, {{"softening", "0.3"}}));
  EXPECT_EQ(player.plotValues().at(0), 0);
}

TEST(Nbody, TwoBodiesAtOnePointGiveNoNan) {
  const Scratch scratch;
  const std::string file = scratch.write("twins", "0 1 1 0 0 0 0 0\n1 1 1 0 0 0 0 0\n2 0 0 0 0 0 0 0\n");
  Player player;
  for (const Settings& method : everyForceSum()) {
    play(player, withSettings({{"bodies", file}, {"softening", "0"}}, method), 2);
    const System found = System::of(player);
    EXPECT_EQ(found.position[0], glm::dvec3(1, 0, 0));
    EXPECT_EQ(found.position[1], glm::dvec3(1, 0, 0));
    EXPECT_GT(found.velocity[2].x, 0);
    EXPECT_TRUE(std::isfinite(player.plotValues().at(0)));
  }
}

TEST(Nbody, EachStartHasTheEnergiesOfItsModel) {
  Player player;
  player.apply(controlsFor("nbody", {{"start", "plummer"}, {"count", "2000"}}));
  EXPECT_NEAR(System::of(player).kinetic(), 0.25, 0.02);
  EXPECT_NEAR(System::of(player).energy(0), -0.25, 0.025);
  player.apply(controlsFor("nbody", {{"start", "collapse"}, {"count", "1000"}}));
  EXPECT_EQ(System::of(player).kinetic(), 0);
  EXPECT_NEAR(System::of(player).energy(0), -0.6 / 1.9, 0.01);
  player.apply(controlsFor("nbody", {{"count", "1000"}}));
  EXPECT_LT(System::of(player).energy(0.04), 0);
}

TEST(Nbody, TwoRunsGiveTheSameBytes) {
  const auto positions = [] {
    Player player;
    play(player, controlsFor("nbody", {{"count", "5000"}}), 10);
    return player.readBuffer("pos").bytes;
  };
  EXPECT_TRUE(positions() == positions());
}

TEST(Nbody, ChangingTheLookDoesNotRestartIt) {
  Player player;
  play(player, controlsFor("nbody", {{"count", "10"}}), 2);
  play(player,
       controlsFor("nbody", {{"count", "10"}, {"haze", "0.1"}, {"brightness", "1"}, {"portable", "true"}}));
  EXPECT_EQ(player.framesRun(), 3U);
}

TEST(Nbody, ACountTakesTheFirstBodiesOfAFile) {
  const Scratch scratch;
  const std::string file = scratch.write("five.dat", randomBodies(5));
  Player player;
  player.apply(controlsFor("nbody", {{"bodies", file}, {"count", "3"}}));
  EXPECT_EQ(System::of(player).mass.size(), 3U);
  EXPECT_THAT(refusal([&] {
                player.apply(controlsFor("nbody", {{"bodies", file}, {"count", "6"}}));
              }),
              HasSubstr("'count' is 6, but the file has 5 bodies"));
}

TEST(Nbody, AFileWithNoExtensionOpensItAndABadRowExitsWithTheLine) {
  const Scratch scratch;
  const auto render = [&](const std::string& text) {
    return kernelscope(
        {"render", scratch.write("input", text), "--size", "64x48", "--json", "-o", scratch.path("x.png")});
  };
  EXPECT_THAT(render(randomBodies(3)).out, HasSubstr("\"nbody\""));
  const Outcome bad = render(randomBodies(3) + "3 -1 0 0 0 0 0 0\n");
  EXPECT_EQ(bad.code, 2);
  EXPECT_THAT(bad.err, HasSubstr("input:4: error: the mass is -1"));
}

}  // namespace nbody
}  // namespace ks::test
