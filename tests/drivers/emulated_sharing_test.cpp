// The whole program on the `shared` transport, held to the rules by the layer.
#include <algorithm>

#include "drivers/test_layer.h"

namespace ks::test {
namespace emulated {

using EmulatedSharing = UnderLayer;

class EveryScene : public UnderLayer, public ::testing::WithParamInterface<std::string> {};

void expectSoundSharing(const LayerOutcome& outcome) {
  ASSERT_EQ(outcome.code, 0) << outcome.err;
  EXPECT_EQ(outcome.json()["transport"], "shared");
  constexpr long kSelfTest = 2;
  EXPECT_GE(outcome.counts.acquires, kSelfTest + outcome.json()["frames"].get<long>());
  EXPECT_EQ(outcome.counts.releases, outcome.counts.acquires);
  EXPECT_EQ(outcome.counts.violations, 0) << outcome.err;
  EXPECT_EQ(outcome.counts.objectsFreed, outcome.counts.objectsMade);
}

// The layer's work-group limit rides along, since a second run of every scene would show nothing more.
TEST_P(EveryScene, PlaysSharedAndWithinAWorkGroupLimitOf64AsInExercisesSolutions66) {
  const ScenePtr scene = loadScene(GetParam());
  for (const std::string renderer : {"splat", "points"}) {
    if (renderer == "points" && !scene->spec.points) continue;
    std::vector<std::string> arguments = smallSettingsFor(GetParam(), scratch);
    arguments.insert(arguments.end(), {"--transport=shared", "--renderer=" + renderer, "--frames=3",
                                       "--screenshot", scratch.path("shot.png")});
    const LayerOutcome outcome = openWindow("share,group=64", arguments);
    ASSERT_NO_FATAL_FAILURE(expectSoundSharing(outcome)) << renderer;
    if (scene->spec.plots.empty() && !scene->spec.draws.empty()) {
      EXPECT_EQ(outcome.json()["host_bytes_per_frame"], 0);
    }
    const Bitmap shot = readBitmap(scratch.path("shot.png"));
    EXPECT_FALSE(std::equal(shot.rgba.begin() + 4, shot.rgba.end(), shot.rgba.begin()))
        << "all of one colour";
  }
}

INSTANTIATE_TEST_SUITE_P(Shipped, EveryScene, ::testing::ValuesIn(shippedSceneNames()),
                         [](const auto& named) {
                           std::string name = named.param;
                           std::ranges::replace(name, '-', '_');
                           return name;
                         });

TEST_F(EmulatedSharing, TheWindowShowsExactlyWhatRenderWritesOnGlxAndEgl) {
  ASSERT_EQ(render("", {gradient, "--frames=4", "-o", scratch.path("r.png")}).code, 0);
  for (const std::string api : {"glx", "egl"}) {
    expectSoundSharing(
        openWindow("share", {gradient, "--screenshot", scratch.path("s.png")}, {"KS_GL_API=" + api}));
    EXPECT_EQ(readBitmap(scratch.path("s.png")), readBitmap(scratch.path("r.png"))) << api;
  }
}

// To the layer, a swallowed call is a line that is missing from our code.
TEST_F(EmulatedSharing, AnyOneAcquireOrReleaseThatGoesMissingIsCaught) {
  for (const char* call : {"clEnqueueAcquireGLObjects", "clEnqueueReleaseGLObjects"}) {
    for (const auto& [scene, turn] : {std::pair{gradient, 1}, {gradient, 4}, {drift, 7}}) {
      const LayerOutcome outcome =
          openWindow(fmt::format("share,swallow={}@{}", call, turn), {scene, "--transport=shared"});
      EXPECT_EQ(outcome.counts.faults, 1);
      // Three textures take turns, so one that is never given back need not be asked for again.
      EXPECT_TRUE(outcome.code != 0 || outcome.counts.releases != outcome.counts.acquires) << call << turn;
    }
  }
}

TEST_F(EmulatedSharing, NoReportPassesItOffAsReal) {
  EXPECT_THAT(openWindow("share", {gradient}).json().value("device", ""),
              ::testing::EndsWith("(emulated sharing)"));
  const auto device = runUnderLayer("share", {programPath(), "devices", "--json"}, {display().variable()})
                          .json()["devices"][0];
  EXPECT_EQ(device["sharing"], true);
  EXPECT_THAT(runUnderLayer("share", {programPath(), "devices", "--html"}, {display().variable()}).out,
              HasSubstr("OpenGL</th><td class=\"yes\">"));
  EXPECT_THAT(device.value("name", ""), ::testing::EndsWith("(emulated sharing)"));
}

TEST_F(EmulatedSharing, AShortSoakFreesEveryObjectThatItMakes) {
  const LayerOutcome outcome = runUnderLayer("share", {KS_SOAK, "20", "20", drift, gradient},
                                             {display().variable(), "RUSTICL_ENABLE=llvmpipe"});
  ASSERT_EQ(outcome.code, 0) << outcome.err;
  EXPECT_GT(outcome.counts.acquires, 20);
  EXPECT_EQ(outcome.counts.violations, 0) << outcome.err;
  EXPECT_EQ(outcome.counts.objectsFreed, outcome.counts.objectsMade);
  EXPECT_THAT(outcome.out, HasSubstr("GL objects left: 0\n"));
}

}  // namespace emulated
}  // namespace ks::test
