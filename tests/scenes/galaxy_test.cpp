#include <kernelscope/npy.h>

#include <complex>
#include <map>
#include <random>
#include <set>

#include "gravitating_system.h"

namespace ks::test {
namespace galaxy {

using System = GravitatingSystem;
using Cloud = std::vector<glm::vec4>;

class Dice {
 public:
  float uniform() { return std::uniform_real_distribution<float>(0, 1)(random_); }
  glm::vec3 normal() { return {normal_(random_), normal_(random_), normal_(random_)}; }
  glm::vec3 plummer() {
    return glm::normalize(normal()) / std::sqrt(std::pow(0.999F * uniform(), -2.F / 3) - 1);
  }

 private:
  std::mt19937 random_{5};
  std::normal_distribution<float> normal_;
};

// Its mass is about 1.
Cloud cloudOf(int count, const std::function<glm::vec3(int)>& place) {
  Cloud cloud;
  for (int i = 0; i < count; ++i) cloud.emplace_back(place(i), 1.0 / count);
  return cloud;
}

std::map<std::string, Cloud> awkwardClouds(int count) {
  Dice dice;
  const Cloud lumps = cloudOf(12, [&](int) { return dice.normal(); });
  std::map<std::string, Cloud> clouds;
  clouds["cube"] = cloudOf(count, [&](int) {
    return glm::vec3{dice.uniform(), dice.uniform(), dice.uniform()};
  });
  clouds["lumps"] = cloudOf(count, [&](int i) {
    return glm::vec3(lumps[i % 12]) + std::pow(0.6F, static_cast<float>(3 + i % 12)) * dice.plummer();
  });
  clouds["disc"] = cloudOf(count, [&](int) { return dice.normal() * glm::vec3(1, 0, 1); });
  clouds["shell"] = cloudOf(count, [&](int) { return glm::normalize(dice.normal()); });
  clouds["thread"] =
      cloudOf(count, [&](int) { return dice.uniform() * glm::vec3(3, 2, 1) + 1e-3F * dice.normal(); });
  // Four in five have a close companion, whose pull is far above that on the rest.
  Cloud& pairs = clouds["pairs"] = clouds["disc"];
  for (int i = 0; i + 1 < count * 4 / 5; i += 2)
    pairs[i + 1] = pairs[i] + glm::vec4(1e-4F * dice.normal(), 0);
  // Every body has a scale of its own, so the tree is as deep as it can be.
  clouds["nested"] = cloudOf(count, [&](int) { return std::exp2(-14 * dice.uniform()) * dice.normal(); });
  for (glm::vec4& body : clouds["masses"] = cloudOf(count, [&](int) { return dice.plummer(); }))
    body.w *= dice.uniform() < 0.5 ? 0 : std::pow(10.F, 2 - 6 * dice.uniform());
  return clouds;
}

class GalaxyForces : public ::testing::Test {
 protected:
  std::string save(const Cloud& cloud) {
    const auto bytes = std::as_bytes(std::span(cloud));
    std::string path = scratch.path(fmt::format("{}.npy", ++files));
    writeNpy(path, {{Scalar::Float, 4}, {std::ssize(cloud)}, {bytes.begin(), bytes.end()}});
    return path;
  }

  // The bodies begin at rest, so a short step shows their accelerations, in the file's order and units.
  std::vector<glm::dvec3> accelerations(const Cloud& cloud, double softening, Settings settings = {}) {
    settings.insert(
        {{"bodies", save(cloud)}, {"timestep", "1e-20"}, {"softening", fmt::format("{}", softening)}});
    player.apply(controlsFor("galaxy", settings, {8, 8}));
    start = System::of(player);
    player.renderFrame();
    std::vector<glm::dvec3> found = System::of(player).velocity;
    for (glm::dvec3& velocity : found) velocity *= 1e20;
    return found;
  }

  // Of some 200 bodies, in ascending order.
  std::vector<double> errorsOf(const std::vector<glm::dvec3>& found, double softening) const {
    std::vector<double> errors;
    for (std::size_t i = 0; i < found.size(); i += found.size() / 200 + 1) {
      const glm::dvec3 exact = start.pullOn(i, softening);
      const double error = glm::distance(found[i], exact) / glm::length(exact);
      errors.push_back(std::isnan(error) ? INFINITY : error);
    }
    std::ranges::sort(errors);
    return errors;
  }

  void expectThePromisedError(const std::vector<glm::dvec3>& found, double softening) const {
    const std::vector<double> errors = errorsOf(found, softening);
    EXPECT_LT(errors[errors.size() / 2], 0.002);
    EXPECT_LT(errors[errors.size() * 99 / 100], 0.02);
  }

  Scratch scratch;
  int files = 0;
  Player player;
  System start;
};

TEST_F(GalaxyForces, HaveThePromisedErrorOnSmoothAndLumpyClouds) {
  for (const auto& [name, cloud] : awkwardClouds(4001)) {
    for (const double softening : {0.0, 0.04}) {
      SCOPED_TRACE(fmt::format("{}, softened by {}", name, softening));
      expectThePromisedError(accelerations(cloud, softening), softening);
    }
  }
}

// llvmpipe takes the kernels for GPUs.
TEST_F(GalaxyForces, HaveItTooWhenTeamsWalkTheTree) {
  const std::vector<std::string> environment{"RUSTICL_ENABLE=llvmpipe"};
  if (kernelscope({"devices"}, environment).out.find("llvmpipe") == std::string::npos)
    GTEST_SKIP() << "rusticl is not installed";
  const Cloud cloud = awkwardClouds(4001).at("nested");
  std::vector<glm::dvec3> found = accelerations(cloud, 0);
  const Outcome outcome =
      kernelscope({"render", "galaxy", "--device=rusticl", "--size=8x8", "--set=bodies=" + save(cloud),
                   "--set=softening=0", "--set=timestep=1e-20", "--dump=vel=" + scratch.path("vel.npy")},
                  environment);
  ASSERT_EQ(outcome.code, 0) << outcome.err;
  const HostArray velocities = readNpyAs(scratch.path("vel.npy"), {Scalar::Float, 4}, {4001});
  for (std::size_t i = 0; i < found.size(); ++i) found[i] = 1e20 * glm::dvec3(velocities.as<glm::vec4>()[i]);
  expectThePromisedError(found, 0);
}

TEST_F(GalaxyForces, GrowMoreExactAsTheAngleCloses) {
  const Cloud cloud = awkwardClouds(12000).at("disc");
  double before = 1;
  for (const char* angle : {"1", "0.6", "0.3"}) {
    const std::vector<double> errors = errorsOf(accelerations(cloud, 0.01, {{"opening_angle", angle}}), 0.01);
    EXPECT_LT(errors[errors.size() / 2], before / 3) << angle;
    before = errors[errors.size() / 2];
  }
  EXPECT_LT(before, 5e-5);
}

TEST_F(GalaxyForces, AreRightForEveryCountAroundALeafAndAPyramidLevel) {
  Dice dice;
  for (const int count : {2, 15, 16, 17, 33, 127, 128, 129, 1024, 1025}) {
    const Cloud cloud = cloudOf(count, [&](int) { return dice.normal(); });
    SCOPED_TRACE(count);
    expectThePromisedError(accelerations(cloud, 0.01), 0.01);
  }
}

TEST_F(GalaxyForces, AreNotSpoiltByOneBodyFarFromTheRest) {
  Dice dice;
  for (const float far : {1e3F, 1e9F, 1e29F}) {
    Cloud cloud = cloudOf(1500, [&](int) { return dice.plummer(); });
    cloud[far < 1e6 ? 0 : 1].x = far;
    SCOPED_TRACE(far);
    const std::vector<glm::dvec3> found = accelerations(cloud, 0.01);
    expectThePromisedError(found, 0.01);
    EXPECT_NEAR(found[far < 1e6 ? 0 : 1].x, -1.0 / far / far, 0.01 / far / far + 1e-30);
  }
}

TEST_F(GalaxyForces, KeysStayApartThoughTheFirstAndLastBodiesStray) {
  Dice dice;
  Cloud cloud = cloudOf(1000, [&](int) { return dice.normal(); });
  cloud.front().x = cloud[500].x = cloud.back().x = 1e8;
  accelerations(cloud, 0);
  const std::vector<std::uint64_t> keys = read<std::uint64_t>(player, "keys");
  EXPECT_GT(std::set(keys.begin(), keys.end()).size(), 995);
}

// Summed pair by pair, these would take minutes.
TEST_F(GalaxyForces, AreZeroForOneBodyForBodiesAtOnePointAndForBodiesWithNoMass) {
  Dice dice;
  Cloud massless = cloudOf(300'000, [&](int) { return dice.normal(); });
  for (glm::vec4& body : massless) body.w = 0;
  for (const Cloud& cloud : {Cloud(1, {0.3, 0.1, 0.7, 1}), Cloud(300'000, {0.3, 0.1, 0.7, 1e-6}), massless}) {
    EXPECT_EQ(std::ranges::count(accelerations(cloud, 0), glm::dvec3(0)), std::ssize(cloud));
    EXPECT_TRUE(std::isfinite(read<float>(player, "energy")[0]));
  }
}

TEST(Galaxy, ACollisionKeepsItsEnergyForAThousandSteps) {
  Player player;
  player.apply(controlsFor("galaxy", {{"count", "1200"}, {"timestep", "0.01"}, {"steps", "50"}}));
  const double before = System::of(player).energy(0.02);
  for (int frame = 0; frame < 20; ++frame) player.renderFrame();
  const double after = System::of(player).energy(0.02);
  ::testing::Test::RecordProperty("drift", fmt::format("{}", after / before - 1));
  EXPECT_NEAR(after / before, 1, 0.005);
  EXPECT_NEAR(read<float>(player, "energy")[0] / after, 1, 0.005);
}

// A disc that began out of balance would spread or shrink, and a warm one would lose its arms.
TEST(Galaxy, ASpiralKeepsItsSizeItsThinDiscAndItsArmsForATurn) {
  constexpr std::uint8_t kYoungStars = 3;
  Player player;
  player.apply(controlsFor(
      "galaxy", {{"start", "spiral"}, {"count", "16000"}, {"timestep", "0.04"}, {"steps", "100"}}));
  const std::vector<std::uint8_t> parts = read<std::uint8_t>(player, "parts");
  struct Shape {
    double radius = 0;
    double height = 0;
    double arms = 0;  // the strongest two-armed logarithmic spiral
  };
  const auto measure = [&] {
    const System system = System::of(player);
    std::vector<glm::dvec3> stars;
    for (std::size_t i = 0; i < parts.size(); ++i) {
      if (parts[i] == kYoungStars) stars.push_back(system.position[i]);
    }
    const auto count = static_cast<double>(stars.size());
    Shape shape;
    for (const glm::dvec3& star : stars) {
      shape.radius += std::hypot(star.x, star.z) / count;
      shape.height += std::abs(star.y) / count;
    }
    for (int winding = 2; winding < 16; ++winding) {
      std::complex<double> wave;
      for (const glm::dvec3& star : stars)
        wave +=
            std::polar(1.0, 2 * std::atan2(star.z, star.x) + winding * std::log(std::hypot(star.x, star.z)));
      shape.arms = std::max(shape.arms, std::abs(wave) / count);
    }
    return shape;
  };
  const Shape before = measure();
  player.renderFrame();
  const Shape after = measure();
  EXPECT_NEAR(after.radius / before.radius, 1, 0.1);  // so few bodies scatter each other, and warm the disc
  EXPECT_LT(after.height, 0.1 * after.radius);
  EXPECT_GT(after.arms, 0.12);  // chance gives 0.04
}

TEST(Galaxy, ItsLightDoesNotDependOnTheCountOrThePicturesSize) {
  const auto meanLight = [](const char* count, Size size) {
    Player player;
    play(player, controlsFor("galaxy",
                             {{"count", count}, {"dust", "0"}, {"sky", "0"}, {"brightness", "0.001"}}, size));
    double sum = 0;
    for (const glm::vec4& pixel : read<glm::vec4>(player, "screen")) sum += pixel.r + pixel.g + pixel.b;
    return sum / static_cast<double>(size.pixels());
  };
  EXPECT_NEAR(meanLight("60000", {480, 270}) / meanLight("8000", {160, 90}), 1, 0.1);
}

TEST(Galaxy, ACrowdAtOnePointIsWhiteFromAnyDistanceAndWhereverTheCameraLooks) {
  const Scratch scratch;
  std::string text;
  for (int i = 0; i < 3000; ++i) text += "0 1e-3 0 0 -3 0 0 0\n";
  Player player;
  for (const char* distance : {"5", "3", "0.1", "0.01"}) {
    const Settings settings{{"bodies", scratch.write("crowd", text)},
                            {"view.target", "0,0,-3"},
                            {"view.pitch", "0"},
                            {"view.distance", distance}};
    play(player, controlsFor("galaxy", settings, {65, 65}));
    EXPECT_GT(read<glm::vec4>(player, "screen").at(65 * 32 + 32).r, 2) << distance;
  }
}

}  // namespace galaxy
}  // namespace ks::test
