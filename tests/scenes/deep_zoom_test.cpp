#include <cmath>
#include <cstdlib>
#include <set>

#include "base/task.h"
#include "base/text.h"
#include "deep_zoom/navigation.h"
#include "runtime/frame_report.h"
#include "runtime/open_input.h"
#include "runtime/presets.h"
#include "support/support.h"

namespace ks::test {
namespace deep_zoom {

// The definition itself, in MPFR, sharing nothing with the reference orbit.
std::int64_t escapeInMpfr(const Configuration& configuration, glm::dvec2 pixel) {
  const View& view = configuration.controls.view;
  const Parameters& parameters = configuration.parameters;
  const BigReal step = view.pixelSize(configuration.canvas);
  const long bits = 80 - step.exponent() * (parameters.at("julia").isOn() ? 2 : 1);
  const glm::dvec2 offset = view.offsetInPixels(pixel, configuration.canvas);
  BigReal cx = view.centerX.withBits(bits) + step * BigReal(offset.x);
  BigReal cy = view.centerY.withBits(bits) + step * BigReal(offset.y);
  BigReal x(0, bits);
  BigReal y(0, bits);
  if (parameters.at("julia").isOn()) {
    x = std::exchange(cx, parameters.at("julia_point").numbers[0]);
    y = std::exchange(cy, parameters.at("julia_point").numbers[1]);
  }
  const bool ship = parameters.at("formula").isOn();
  const double bailout = parameters.at("bailout").number();
  const std::int64_t iterations = parameters.at("iterations").integer();
  BigReal square(0, bits);
  for (std::int64_t n = 1; n <= iterations; ++n) {
    mpfr_sqr(square.get(), y.get(), MPFR_RNDN);
    mpfr_mul(y.get(), x.get(), y.get(), MPFR_RNDN);
    if (ship) mpfr_abs(y.get(), y.get(), MPFR_RNDN);
    mpfr_mul_2ui(y.get(), y.get(), 1, MPFR_RNDN);
    mpfr_add(y.get(), y.get(), cy.get(), MPFR_RNDN);
    mpfr_sqr(x.get(), x.get(), MPFR_RNDN);
    mpfr_sub(x.get(), x.get(), square.get(), MPFR_RNDN);
    mpfr_add(x.get(), x.get(), cx.get(), MPFR_RNDN);
    if (std::hypot(x.toDouble(), y.toDouble()) > bailout) return n;
  }
  return 0;
}

// Of pixels spread over the picture, 99.5% of the steady ones must be within 0.1% of the true count.
void expectTrueCounts(Player& player, const Controls& controls, int pixels) {
  play(player, controls);
  const auto escape = read<std::uint32_t>(player, "escape");
  const auto near = [](std::int64_t a, std::int64_t truth) { return std::abs(a - truth) * 1000 <= truth; };
  int right = 0;
  int wrong = 0;
  for (int i = 1; i <= pixels; ++i) {
    const int x = static_cast<int>(std::fmod(i * 0.7548776662, 1) * controls.size.width);
    const int y = static_cast<int>(std::fmod(i * 0.5698402910, 1) * controls.size.height);
    const std::int64_t truth = escapeInMpfr(player.configuration(), {x + 0.5, y + 0.5});
    const auto holdsAt = [&](glm::dvec2 nudge) {
      return near(escapeInMpfr(player.configuration(), glm::dvec2(x + 0.5, y + 0.5) + nudge), truth);
    };
    if (near(escape[y * controls.size.width + x], truth))
      ++right;
    else if (holdsAt({1e-3, 0}) && holdsAt({-1e-3, 0}) && holdsAt({0, 1e-3}) && holdsAt({0, -1e-3}))
      ++wrong;
  }
  EXPECT_GE(right, 199 * wrong);
  EXPECT_GE(right, pixels / 2);
  EXPECT_GT(std::set(escape.begin(), escape.end()).size(), 3U) << "the picture is flat";
}

// The parameter says whether to do without doubles.
class DeepZoom : public ::testing::TestWithParam<bool> {
 protected:
  static Controls at(const std::string& center, const std::string& height, Settings settings = {}) {
    settings.insert(
        {{"view.center", center}, {"view.height", height}, {"float_pairs", GetParam() ? "1" : "0"}});
    return controlsFor("mandelbrot", settings, {49, 33});
  }

  Player player_;
};

INSTANTIATE_TEST_SUITE_P(, DeepZoom, ::testing::Bool(),
                         [](const auto& pairs) { return pairs.param ? "InFloatPairs" : "InDoubles"; });

TEST_P(DeepZoom, CountsAreTrueAcrossEveryChangeOfMethod) {
  // Round the end of direct iteration, and the start of leaps.
  for (const char* height : {"4e-3", "3.9e-3", "1e-7", "1e-10"}) {
    SCOPED_TRACE(height);
    expectTrueCounts(player_, at("-0.77568377,0.13646737", height, {{"iterations", "3000"}}), 150);
    EXPECT_EQ(player_.configuration().parameters.at("perturbation").isOn(), height != std::string("4e-3"));
  }
  for (const char* height : {"0.01", "0.0097"}) {
    SCOPED_TRACE(height);
    Controls controls = at("-0.745,0.113", height, {{"iterations", "2000"}});
    controls.size = {15, 1080};
    expectTrueCounts(player_, controls, 150);
  }
  // Round the ends of floats, of plain steps and of doubles. The point i is on the boundary at every depth.
  for (const char* height : {"1e-11", "1e-38", "1e-46", "1e-120", "1e-308", "1e-324", "1e-2000"}) {
    SCOPED_TRACE(height);
    expectTrueCounts(player_, at("0,1", height, {{"view.rotate", "20"}, {"bailout", "2"}}), 20);
  }
  // Beside a minibrot, orbits pass close to 0 again and again, which is where glitches come from.
  for (const char* height : {"1e-8", "1e-30", "1e-200"}) {
    SCOPED_TRACE(height);
    Controls controls = at("0,1", height);
    controls.view.drag({9, 4}, controls.size);
    const auto minibrot = findMinibrot(controls.view, controls.size, {}, {});
    ASSERT_TRUE(minibrot);
    controls.view = *minibrot;
    controls.set("iterations", "20000");
    expectTrueCounts(player_, controls, 30);
    EXPECT_THAT(read<std::uint32_t>(player_, "escape"), ::testing::Contains(0));
    controls.view.drag({5, -7}, controls.size);
    controls.view.zoom(1e-3, {3, 3}, controls.size);
    expectTrueCounts(player_, controls, 30);
  }
  for (const char* center : {"0,1", "0,0"}) {
    SCOPED_TRACE(center);
    expectTrueCounts(player_, at(center, "1e-400", {{"julia", "1"}, {"julia_point", "0,1"}}), 20);
  }
}

TEST_P(DeepZoom, TheBurningShipsCountsAreTrue) {
  const Settings ship{{"formula", "burning_ship"}, {"iterations", "3000"}};
  expectTrueCounts(player_, at("-1.7621,-0.0283", "1e-4", ship), 100);
  expectTrueCounts(player_, at("-1.7633442790477949061345,-0.0297595028866481651289", "1.7e-8", ship), 100);
  // The tip of the needle lies on a fold, where the reference has no imaginary part at all.
  for (const char* height : {"1e-20", "1e-400"}) {
    SCOPED_TRACE(height);
    expectTrueCounts(player_, at("-2,0", height, ship), 30);
  }
}

// KS_DEEP_PIXELS=40 makes it a thorough check, which takes minutes.
TEST_P(DeepZoom, CountsAreTrueAtTheSampleLocations) {
  const char* asked = std::getenv("KS_DEEP_PIXELS");
  for (const auto& [name, pixels] : {std::pair{"04-seahorse-1e12.f3.toml", 40},
                                     {"1e14.kfr", 40},
                                     {"23-nucleus-p145-1e27.7.f3.toml", 40},
                                     {"5e113.kfr", 20},
                                     {"09-deep-6.1e500.kfr", 6},
                                     {"4e533.kfr", 3},
                                     {"1e1086.kfr", 0},
                                     {"10-deep-4.6e1105.kfr", 1}}) {
    SCOPED_TRACE(name);
    const auto path = sample(std::string("locations/") + name);
    if (!path) GTEST_SKIP() << "the sample locations are not here";
    if (pixels == 0 && !asked) continue;
    Controls controls = at("0,0", "1");
    applyPreset(openInput(*path), controls);
    controls.set("float_pairs", GetParam() ? "1" : "0");
    expectTrueCounts(player_, controls, asked ? std::stoi(asked) : pixels);
  }
}

TEST_P(DeepZoom, CountsAreTrueAlongAReferenceOfManySteps) {
  Controls controls = at("0,0", "1");
  applyPreset(openInput(fixture("locations/minibrot-1e108.f3.toml")), controls);
  controls.set("float_pairs", GetParam() ? "1" : "0");
  controls.set("iterations", "60000");
  controls.size = {15, 9};
  expectTrueCounts(player_, controls, 6);
}

TEST_P(DeepZoom, CountsAreTrueOnTheEdgesOfTheMainBulbs) {
  for (const char* center : {"0.25,0", "-0.75,0.05", "-1.25,0.05"}) {
    SCOPED_TRACE(center);
    const Settings settings{{"iterations", "500"}, {"perturbation", "true"}};
    expectTrueCounts(player_, at(center, "0.03", settings), 60);
    EXPECT_THAT(read<std::uint32_t>(player_, "escape"), ::testing::Contains(0));
  }
}

TEST(DeepZoomControls, TheFrameAfterANewOrbitReportsItsTime) {
  Player player;
  Controls controls = controlsFor("mandelbrot", {{"view.center", "0,1"}, {"view.height", "1e-30"}});
  play(player, controls);
  EXPECT_THAT(namesOf(player.lastFrame().sourceSpans), ElementsAre("reference orbit", "BLA table"));
  controls.view.zoom(2, {10, 10}, controls.size);
  play(player, controls);
  EXPECT_TRUE(player.lastFrame().sourceSpans.empty());
}

TEST(DeepZoomControls, TheIterationLimitFollowsTheDepthUntilItIsSet) {
  Player player;
  const auto limit = [&](const Controls& controls) {
    player.apply(controls);
    return player.configuration().parameters.at("iterations").integer();
  };
  EXPECT_EQ(limit(controlsFor("mandelbrot")), 1000);
  EXPECT_GT(limit(controlsFor("mandelbrot", {{"view.center", "0,1"}, {"view.height", "1e-100"}})), 50'000);
  EXPECT_EQ(limit(controlsFor("mandelbrot", {{"view.height", "1e-100"}, {"iterations", "77"}})), 77);
}

TEST(DeepZoomControls, TheIterationLimitRisesToSuitAMinibrotInTheMiddle) {
  Player player;
  Controls controls =
      controlsFor("mandelbrot", {{"view.center", "-0.74529,0.113075"}, {"view.height", "1e-5"}});
  const auto minibrot = findMinibrot(controls.view, controls.size, {}, {});
  ASSERT_TRUE(minibrot);
  controls.view = *minibrot;
  player.apply(controls);
  const std::int64_t period = player.layoutOf("orbit").shape[0] - 1;
  EXPECT_GT(period, 50);
  EXPECT_EQ(player.configuration().parameters.at("iterations").integer(), 400 * period);
}

std::stop_token stopped() {
  std::stop_source source;
  source.request_stop();
  return source.get_token();
}

TEST(DeepZoomControls, APictureThatWasInterruptedForNewColoursIsFinishedAsIfItWereNot) {
  Player player;
  Controls controls = controlsFor(
      "mandelbrot", {{"view.center", "-0.74529,0.113075"}, {"view.height", "1e-5"}, {"iterations", "20000"}},
      {320, 200});
  player.apply(controls);
  player.advance(0, stopped());
  for (const char* palette : {"ember", "ink"}) {
    controls.set("palette", palette);
    player.apply(controls);
    player.advance(0);
    player.advance(0);
  }
  const auto resumed = read<std::uint32_t>(player, "escape");
  player.renderFrame(1);
  EXPECT_TRUE(resumed == read<std::uint32_t>(player, "escape"));
}

TEST(DeepZoomControls, AnOrbitIsReusedWhileZoomingAndGivenUpWhenSuperseded) {
  Player player;
  Controls controls = controlsFor("mandelbrot", {{"view.center", "0,1"}, {"view.height", "1e-30"}});
  player.apply(controls);
  const auto orbit = player.configuration().contents.at("orbit");
  controls.view.zoom(2, {10, 10}, controls.size);
  expectTrueCounts(player, controls, 20);
  EXPECT_EQ(player.configuration().contents.at("orbit"), orbit);

  controls.set("view.center", "0,1");
  controls.set("view.height", "1e-90");
  EXPECT_THROW(player.apply(controls, stopped()), Cancelled);
  expectTrueCounts(player, controls, 20);
}

TEST(DeepZoomControls, APixelLongerThanALaunchGoesOnInTheNext) {
  // Just outside the cusp, escape takes pi / sqrt(distance) steps, and no leap can skip them all.
  Player player;
  const Settings cusp{
      {"view.center", "0.25000000001,0"}, {"view.height", "1e-11"}, {"iterations", "2000000"}};
  play(player, controlsFor("mandelbrot", cusp, {3, 1}));
  const auto escape = read<std::uint32_t>(player, "escape");
  EXPECT_EQ(escape[0], 0U);
  EXPECT_NEAR(escape[1], M_PI / std::sqrt(1e-11), 20);
  EXPECT_NEAR(escape[2], M_PI / std::sqrt(2e-11), 20);
}

TEST(DeepZoomControls, TheAutopilotStaysOnTheBoundary) {
  Player player;
  Autopilot pilot;
  Controls controls = controlsFor("mandelbrot", {}, {80, 48});
  for (int look = 0; look < 100; ++look) {
    play(player, controls);
    pilot.look(player.readBuffer("escape"), controls.view);
    for (int frame = 0; frame < 15; ++frame) pilot.fly(controls.view, controls.size, 1 / 30.0);
  }
  EXPECT_LT(controls.view.height.toDouble(), 1e-10);
  const auto escape = read<std::uint32_t>(player, "escape");
  EXPECT_GT(std::set(escape.begin(), escape.end()).size(), 30U);
  EXPECT_LT(std::ranges::count(escape, 0), std::ssize(escape) / 2);
}

}  // namespace deep_zoom
}  // namespace ks::test
