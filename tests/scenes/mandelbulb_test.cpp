#include <cmath>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>
#include <numeric>

#include "support/support.h"

namespace ks::test {
namespace mandelbulb {

constexpr Size kSize{483, 361};

// Calls visit(eye, direction, depth) for every pixel.
template <typename Visit>
void forEachRay(const Settings& settings, Visit visit) {
  Player player;
  const Controls controls = controlsFor("mandelbulb", settings, kSize);
  play(player, controls);
  const std::vector<float> depth = read<float>(player, "depth");
  const glm::dmat4 fromClip = glm::inverse(glm::dmat4(controls.view.toClip(kSize)));
  const glm::dvec3 eye = glm::dvec3(fromClip[2]) / fromClip[2].w;
  for (int y = 0; y < kSize.height; ++y) {
    for (int x = 0; x < kSize.width; ++x) {
      const glm::dvec4 p =
          fromClip * glm::dvec4((2 * x + 1.0) / kSize.width - 1, 1 - (2 * y + 1.0) / kSize.height, 0, 1);
      visit(eye, glm::normalize(glm::dvec3(p) / p.w - eye), static_cast<double>(depth[y * kSize.width + x]));
    }
  }
}

// The textbook formula, with its angles.
bool inBulb(glm::dvec3 c) {
  glm::dvec3 z = c;
  for (int n = 0; n < 4; ++n) {
    const double r = glm::length(z);
    if (r > 2) return false;
    const double polar = 8 * std::acos(z.y / r);
    const double around = 8 * std::atan2(z.x, z.z);
    z = c + std::pow(r, 8) * glm::dvec3(std::sin(polar) * std::sin(around), std::cos(polar),
                                        std::sin(polar) * std::cos(around));
  }
  return glm::length(z) < 2;
}

bool inBox(glm::dvec3 p) {
  const glm::dvec3 c = p * (2 / 0.75);
  glm::dvec3 z = c;
  for (int n = 0; n < 8; ++n) {
    z = 2.0 * glm::clamp(z, -1.0, 1.0) - z;
    z = c - 1.8 * z / std::clamp(glm::dot(z, z), 0.25, 1.0);
  }
  return glm::length(z) < 6;
}

// Steps finely along some of the rays, and compares the first point inside with the marched depth.
void expectDepthsOf(const std::string& shape, bool (*inside)(glm::dvec3)) {
  int rays = 0;
  int hits = 0;
  int agreed = 0;
  forEachRay({{"shape", shape}, {"iterations", "4"}},
             [&](glm::dvec3 eye, glm::dvec3 direction, double depth) {
               if (++rays % 61 != 0) return;
               double t = 2.2;
               while (t < 4.6 && !inside(eye + t * direction)) t += 0.004;
               if (t >= 4.6 && depth == 0) return;
               ++hits;
               agreed += std::abs(t - depth) < 0.08 ? 1 : 0;
             });
  EXPECT_GT(hits, 500);
  // The others graze something that is within half a pixel.
  EXPECT_GT(agreed, 0.85 * hits);
}

TEST(Mandelbulb, RaysStopWhereTheTrigonometricFormulaPutsTheBulb) {
  expectDepthsOf("bulb", inBulb);
}

TEST(Mandelbulb, RaysStopWhereDirectIterationPutsTheBox) {
  expectDepthsOf("box", inBox);
}

TEST(Mandelbulb, TheJuliaSetOfZeroIsTheUnitBall) {
  forEachRay({{"shape", "julia"}, {"julia_point", "0,0,0"}, {"julia_w", "0"}},
             [](glm::dvec3 eye, glm::dvec3 direction, double depth) {
               const double miss = glm::length(glm::cross(eye, direction));
               if (miss > 1.03) {
                 EXPECT_EQ(depth, 0);
               }
               if (miss < 0.99) {
                 EXPECT_NEAR(glm::length(eye + depth * direction), 1, 0.025);
               }
             });
}

TEST(Mandelbulb, ShadowsAndOcclusionEachDarkenTheBulbButNotABall) {
  Player player;
  const auto light = [&](Settings settings, const char* shadows, const char* occlusion) {
    settings.insert({{"shadows", shadows}, {"occlusion", occlusion}});
    play(player, controlsFor("mandelbulb", settings, {160, 120}));
    double sum = 0;
    for (const glm::vec4 pixel : read<glm::vec4>(player, "screen")) sum += pixel.g;
    return sum;
  };
  const double plain = light({}, "0", "0");
  EXPECT_LT(light({}, "1", "0"), 0.93 * plain);
  EXPECT_LT(light({}, "0", "1"), 0.93 * plain);
  const Settings ball{{"shape", "julia"}, {"julia_point", "0,0,0"}, {"julia_w", "0"}};
  const double shaded = light(ball, "1", "1");
  EXPECT_NEAR(shaded / light(ball, "0", "0"), 1, 0.02);
}

// The surface fills the picture, is well lit, and lies ahead of the eye.
void expectSurfaceInSight(Player& player, const Controls& controls) {
  play(player, controls);
  EXPECT_THAT(read<float>(player, "depth"), ::testing::Each(::testing::Gt(0.1F)));
  double light = 0;
  for (const glm::vec4 pixel : read<glm::vec4>(player, "screen")) light += pixel.r + pixel.g + pixel.b;
  EXPECT_GT(light / static_cast<double>(controls.size.pixels()), 0.08);
}

TEST(Mandelbulb, ZoomingKeepsTheSurfaceInSightAndShowsEverLessOfIt) {
  Player player;
  for (const char* shape : {"bulb", "box", "julia"}) {
    SCOPED_TRACE(shape);
    Controls controls = controlsFor("mandelbulb", {{"shape", shape}}, {32, 24});
    controls.view.zoom(4, {}, controls.size);
    double lastHeight = INFINITY;
    for (int turn = 0; turn < 4; ++turn) {
      controls.view.zoom(3, {}, controls.size);
      expectSurfaceInSight(player, controls);
      const double height = read<float>(player, "focus")[0] * std::tan(glm::radians(controls.view.fov / 2));
      EXPECT_LT(height, lastHeight / 2);
      lastHeight = height;
    }
  }
}

TEST(Mandelbulb, AnEyeThatIsPutInsideTheSolidSeesItFromOutside) {
  Player player;
  for (const char* distance : {"0.6", "0.3", "0.001"})
    expectSurfaceInSight(player, controlsFor("mandelbulb", {{"view.distance", distance}}, {32, 24}));
}

TEST(Mandelbulb, MoreSamplesComeNearerToTheFinishedPicture) {
  Player player;
  player.apply(controlsFor("mandelbulb", {}, {64, 48}));
  const auto picture = [&](int samples) {
    player.renderFrame(samples);
    return player.readPicture();
  };
  const Bitmap finished = picture(128);
  EXPECT_LT(meanDifference(picture(16), finished), 0.4 * meanDifference(picture(1), finished));
}

}  // namespace mandelbulb
}  // namespace ks::test
