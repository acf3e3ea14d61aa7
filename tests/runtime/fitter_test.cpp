// Devices are played by a formula for the time of a frame, so nothing here is timed.
#include "batch/fitter.h"

#include <random>

#include "runtime/presets.h"
#include "support/support.h"

namespace ks::test {
namespace {

constexpr double kFrameMs = 1000.0 / 30;

class Fitting : public ::testing::Test {
 protected:
  void open(const std::string& scene, const Settings& settings = {}, Size size = {1280, 720}) {
    wanted.size = size;
    wanted.open(loadScene(scene));
    wanted.settings = settings;
  }
  double count() const {
    return shown.parameters.contains("count") ? shown.parameters.at("count").number() : 0;
  }
  double frameMs() const { return 0.3 + count() * msPerParticle + shown.canvas.pixels() * msPerPixel; }
  void drawFrame() {
    shown = SourceLoader().configure(fitter.fitted(wanted, nowMs), {.takesCpuDefaults = false});
    if (count() > mostThatFit && fitter.noteRefusal()) return drawFrame();
    nowMs += frameMs();
    fitter.noteFrame(shown, usage, frameMs());
  }
  void settle() {
    int frames = 0;
    do {
      drawFrame();
      ASSERT_LT(++frames, 70);
    } while (fitter.isSearching());
    drawFrame();
  }

  Fitter fitter{{.framesPerSecond = 30}};
  Controls wanted;
  Usage usage{.moves = true};
  Configuration shown;
  double nowMs = 0;
  double msPerParticle = 0;
  double msPerPixel = 0;
  double mostThatFit = 1e18;
};

TEST_F(Fitting, AnyDeviceKeepsTheRateAndIsNotLeftIdle) {
  std::mt19937 random(7);
  for (int device = 0; device < 100; ++device) {
    msPerParticle = std::pow(10, std::uniform_real_distribution(-7.5, -3.7)(random));
    msPerPixel = std::pow(10, std::uniform_real_distribution(-7.0, -4.4)(random));
    open("particles-textbook", {}, device % 2 == 0 ? Size{1280, 720} : Size{3840, 2160});
    settle();
    EXPECT_LE(frameMs(), kFrameMs) << device;
    const bool isWhole = count() == 2097152 && shown.canvas == wanted.size;
    EXPECT_TRUE(isWhole || frameMs() > kFrameMs / 3) << device;
  }
}

TEST_F(Fitting, AFastDeviceGetsEveryDefaultOfEveryScene) {
  for (const std::string& name : shippedSceneNames()) {
    open(name);
    if (std::ranges::none_of(wanted.scene->spec.params, &ParamSpec::fits)) continue;
    settle();
    EXPECT_EQ(shown.parameters, resolveParameters(wanted.scene->spec.params, {}, false)) << name;
    EXPECT_EQ(shown.canvas, wanted.size) << name;
  }
}

TEST_F(Fitting, WhatTheUserSetIsLeftAloneAndCostsThePictureNothing) {
  msPerParticle = 1e-4;
  msPerPixel = 2e-6;
  open("particles-textbook", {{"count", "1000000"}});
  settle();
  EXPECT_EQ(count(), 1000000);
  EXPECT_EQ(shown.canvas, wanted.size);
}

TEST_F(Fitting, TheChoiceGoesIntoPresetsAndOutlastsARestartAndAResize) {
  msPerParticle = 3e-5;
  msPerPixel = 5e-6;
  open("particles-textbook");
  settle();
  const double chosen = count();
  EXPECT_THAT(chosen, AllOf(::testing::Gt(262144), ::testing::Lt(2097152)));
  EXPECT_EQ(parseNumber(presetOf(shown).parameters.at("count")), chosen);

  ++wanted.restarts;
  wanted.size = {3840, 2160};
  settle();
  EXPECT_EQ(count(), chosen);
  EXPECT_LE(frameMs(), kFrameMs);
  wanted.size = {1280, 720};
  settle();
  EXPECT_EQ(shown.canvas, wanted.size);
}

TEST_F(Fitting, ALevelThatMemoryRefusesIsNotTheUsersFault) {
  mostThatFit = 1e6;
  open("particles-textbook");
  settle();
  EXPECT_THAT(count(), AllOf(::testing::Gt(7e5), ::testing::Le(1e6)));
}

TEST_F(Fitting, ACostlyStillSceneIsCoarseOnlyWhileItsViewMoves) {
  usage.moves = false;
  msPerPixel = 4e-4;
  open("mandelbrot-textbook");
  settle();
  EXPECT_EQ(shown.canvas, wanted.size);
  for (int step = 0; step < 10; ++step) {
    wanted.view.drag({5, 0}, wanted.size);
    drawFrame();
    EXPECT_LE(frameMs(), kFrameMs);
  }
  nowMs += 1000;
  drawFrame();
  EXPECT_EQ(shown.canvas, wanted.size);
}

TEST(FitDeclarations, NeedACheaperValueAndAPictureOfNoFixedSize) {
  EXPECT_THAT(refusal([] { sceneFrom("//@ param int n = 9 fit"); }),
              AllOf(HasSubstr("test.cl:1"), HasSubstr("cpu=")));
  EXPECT_THAT(refusal([] { sceneFrom("//@ param int n = 9 cpu=4 fit=0 range=1..9"); }),
              HasSubstr("test.cl:1"));
  EXPECT_THAT(refusal([] { sceneFrom("//@ show screen size=4,4 fit"); }), HasSubstr("size="));
}

TEST(FitDeclarations, EveryLevelOfEveryShippedParameterIsAValueThatItTakes) {
  for (const std::string& name : shippedSceneNames()) {
    const ScenePtr scene = loadScene(name);
    for (const ParamSpec& param : scene->spec.params) {
      for (int step = -24; param.fits && step <= 24; ++step) {
        const Value value = param.valueBetween(step / 24.0);
        EXPECT_FLOAT_EQ(param.parse(param.format(value)).number(), value.number())
            << name << " " << param.name;
      }
    }
  }
}

}  // namespace
}  // namespace ks::test
