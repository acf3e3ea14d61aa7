#include <cmath>
#include <glm/glm.hpp>
#include <random>

#include "gravitating_system.h"

namespace ks::test {
namespace nbody {

using System = GravitatingSystem;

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
  return {{}, {{"portable", "true"}}, {{"tiled", "true"}}, {{"textbook", "true"}}};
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

TEST(Nbody, StepsTooShortToChangeAFloatStillAddUp) {
  const Scratch scratch;
  // The second body coasts at 1, and falls towards the first at 16 / 4^2.
  const std::string file = scratch.write("coast.csv", "mass,x,y,z,vx,vy,vz\n16,0,0,0,0,0,0\n0,4,0,0,1,0,0\n");
  Player player;
  for (const Settings& method : everyForceSum()) {
    for (const double timestep : {1e-7, 3e-7}) {
      Controls controls = withSettings(
          {{"bodies", file}, {"softening", "0"}, {"timestep", fmt::format("{}", timestep)}, {"steps", "100"}},
          method);
      controls.restarts = player.configuration().controls.restarts + 1;
      play(player, controls, 10);
      const double time = 1000 * timestep;
      EXPECT_NEAR(System::of(player).position[1].x, 4 + time - time * time / 2, 3e-7);
      EXPECT_NEAR(System::of(player).velocity[1].x, 1 - time, 1e-7);
    }
  }
}

TEST(Nbody, PositionsAndVelocitiesResumeARun) {
  const Controls controls = controlsFor("nbody", {{"start", "plummer"}, {"count", "50"}, {"steps", "10"}});
  Player first;
  play(first, controls);
  Player second;
  second.apply(controls);
  for (const char* buffer : {"pos", "vel"}) second.writeBuffer(buffer, first.readBuffer(buffer));
  first.renderFrame();
  second.renderFrame();
  EXPECT_LT(largestGap(System::of(second).position, System::of(first).position), 2e-6);
}

// The Earth's orbit, in the units of the header.
struct EarthOrbit {
  std::string header;
  double sun;
  double radius;
  double year;

  std::string text() const {
    return fmt::format("{}\n{},0,0,0,0,0,0\n{},{},0,0,0,{},0\n", header, sun, 3e-6 * sun, radius,
                       2 * M_PI * radius / year);
  }
};

TEST(Nbody, TheEarthCirclesTheSunInAYearInAnyUnitsAndIsInSight) {
  const std::string names = "mass,x,y,z,vx,vy,vz";
  const Scratch scratch;
  Player player;
  int files = 0;
  for (const EarthOrbit& orbit :
       {EarthOrbit{names + "\nMsun,AU,AU,AU,AU/yr,AU/yr,AU/yr", 1, 1, 1},
        {names + "\nkg,km,km,km,km/s,km/s,km/s", 1.98841e30, 1.495979e8, 3.155815e7},
        {names + "\ng,cm,cm,cm,cm/s,cm/s,cm/s", 1.98841e33, 1.495979e13, 3.155815e7},
        {names, 1.327124e11, 1.495979e8, 3.155815e7}}) {
    for (const Settings& method : everyForceSum()) {
      SCOPED_TRACE(orbit.header);
      const std::string file = scratch.write(fmt::format("orbit{}.csv", ++files), orbit.text());
      player.apply(withSettings({{"bodies", file}}, method));
      EXPECT_NEAR(player.configuration().parameters.at("timestep").number() / orbit.year, 0.001, 0.0008);
      const Controls controls = withSettings(
          {{"bodies", file}, {"timestep", fmt::format("{}", orbit.year / 200)}, {"steps", "50"}}, method);
      play(player, controls, 3);
      EXPECT_LT(glm::distance(System::of(player).position[1] / orbit.radius, glm::dvec3(0, -1, 0)), 0.003);
      EXPECT_LT(std::abs(player.lastFrame().plotValues.at(0)), 1e-4);
      const float drawnAt = glm::length(glm::vec3(read<glm::vec4>(player, "spark_pos").back()));
      EXPECT_NEAR(drawnAt, 1.5, 0.6);
    }
  }
}

TEST(Nbody, AClusterInParsecsIsSoftenedAndHasItsEnergyInThoseUnits) {
  const Scratch scratch;
  const std::string text =
      "# id m x y z vx vy vz\n# - Msun pc pc pc pc/Myr pc/Myr pc/Myr\n" + randomBodies(100);
  Player player;
  play(player, controlsFor("nbody", {{"bodies", scratch.write("cluster", text)}, {"timestep", "1e-4"}}));
  const double softening = player.configuration().parameters.at("softening").number();
  EXPECT_NEAR(softening, 0.04, 0.005);
  const System system = System::of(player);
  const double energy = system.kinetic() + 4.4985e-3 * (system.energy(softening) - system.kinetic());
  EXPECT_NEAR(read<float>(player, "energy")[0], energy, 1e-4 * std::abs(energy));
}

void expectEnergyKept(const Settings& start) {
  Player player;
  player.apply(withSettings({{"softening", "0.01"}, {"timestep", "0.001"}, {"steps", "10"}}, start));
  const double before = System::of(player).energy(0.01);
  for (int frame = 0; frame < 100; ++frame) player.renderFrame();
  const double drift = (System::of(player).energy(0.01) - before) / std::abs(before);
  ::testing::Test::RecordProperty("drift", fmt::format("{}", drift));
  EXPECT_LT(std::abs(drift), 1e-4);
  EXPECT_NEAR(player.lastFrame().plotValues.at(0), drift, 1e-5);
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
  EXPECT_GT(std::abs(player.lastFrame().plotValues.at(0)), 0.01);
  play(player, withSettings(coarse, {{"softening", "0.3"}}));
  EXPECT_EQ(player.lastFrame().plotValues.at(0), 0);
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
    EXPECT_TRUE(std::isfinite(player.lastFrame().plotValues.at(0)));
  }
}

TEST(Nbody, AStrayBodyDoesNotSetTheScaleOfTheRest) {
  const Scratch scratch;
  Player alone;
  play(alone, controlsFor("nbody", {{"bodies", scratch.write("cluster", randomBodies(50))}}));
  Player withStray;
  const std::string text = randomBodies(50) + "50 0.01 1e25 0 0 0 0 0\n";
  play(withStray, controlsFor("nbody", {{"bodies", scratch.write("stray", text)}}));
  EXPECT_LT(largestGap(System::of(alone).velocity, System::of(withStray).velocity), 1e-7);
}

TEST(Nbody, APlanetIsNoStrayAndAHeavyStrayDoesNotShortenTheStep) {
  const Scratch scratch;
  const std::string header = "mass,x,y,z,vx,vy,vz\nMsun,AU,AU,AU,AU/yr,AU/yr,AU/yr\n";
  Player player;
  const auto open = [&](const std::string& name, const std::string& rows) {
    player.apply(controlsFor("nbody", {{"bodies", scratch.write(name, header + rows)}}));
    return player.configuration().parameters.at("timestep").number();
  };
  open("barycentric.csv", "1,-3e-6,0,0,0,0,0\n3e-6,1,0,0,0,6.28,0\n");
  EXPECT_NEAR(read<float>(player, "scales")[0], 1, 0.5);
  const std::string satellites = "3e-6,0,0,0,0,0,0\n0,1e-4,0,0,0,1.1,0\n0,0,2e-4,0,0.8,0,0\n";
  EXPECT_EQ(open("alone.csv", satellites), open("sun.csv", satellites + "1,1,0,0,0,6.28,0\n"));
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
  EXPECT_THAT(bad.err, HasSubstr("input:4: error: mass of body 4 is -1"));
}

}  // namespace nbody
}  // namespace ks::test
