// What every transport must do, and what the window's commands report about them.
#include "drivers/test_layer.h"
#include "drivers/window_backends.h"
#include "gl/context_properties.h"
#include "runtime/inspection.h"
#include "support/geometry_scenes.h"
#include "viewer/window.h"

namespace ks::test {
namespace contract {

struct Kind {
  const char* name;
  TransportChoice transport;
  bool usesGlEvents;

  friend std::ostream& operator<<(std::ostream& out, const Kind& kind) { return out << kind.name; }
};

class TransportContract : public ::testing::TestWithParam<Kind> {
 protected:
  void SetUp() override {
    setenv("KS_GL_EVENT", GetParam().usesGlEvents ? "1" : "0", 1);
    if (usesTestLayer()) return setLayerModes(GetParam().usesGlEvents ? "share,events" : "share");
    const std::string obstacle = isShared() ? whyNotSharingHere(testDevice()) : "";
    if (!obstacle.empty()) GTEST_SKIP() << "no sharing here: " << obstacle;
  }

  void TearDown() override {
    unsetenv("KS_GL_EVENT");
    if (!usesTestLayer()) return;
    constexpr long kSelfTest = 2;
    const layer::Counts counts = layerCounts();
    EXPECT_EQ(counts.acquires > kSelfTest, isShared());
    EXPECT_EQ(counts.sharingCalls > 0, isShared());
    EXPECT_EQ(counts.releases, counts.acquires);
    EXPECT_EQ(counts.violations, 0);
  }

  static bool isShared() { return GetParam().transport == TransportChoice::Shared; }

  Bitmap show(Controls controls, int frames = 1) {
    controls.transport = GetParam().transport;
    play(player, controls, frames);

    EXPECT_TRUE(mailbox.collect());
    return shown();
  }

  Bitmap shown() const {
    const GlTexture& texture = *mailbox.shown().texture;
    Bitmap bitmap{texture.size(), std::vector<std::uint8_t>(4 * texture.size().pixels())};
    glBindTexture(GL_TEXTURE_2D, texture.id());
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, bitmap.rgba.data());
    EXPECT_EQ(glGetError(), GL_NO_ERROR);
    return bitmap;
  }

  VirtualDisplay display;
  Window window{{64, 64}, true, &testDevice()};
  WindowBackends backends;
  PictureMailbox& mailbox = backends.mailbox;
  Player player{backends.of(GetParam().transport)};
};

TEST_P(TransportContract, ShowsTheLatestFrameTopRowFirstAtEachSize) {
  const ScenePtr scene = sceneFrom(kGradientScene);
  int frames = 0;
  for (const Size size : {Size{67, 31}, Size{1, 1}, Size{128, 90}}) {
    const Bitmap picture = show(controlsFor(scene, {}, size), 3);
    frames += 3;
    ASSERT_EQ(picture.size, size);
    EXPECT_THAT(std::vector(picture.rgba.end() - 4, picture.rgba.end()),
                ElementsAre(size.width - 1, size.height - 1, frames - 1, 255));
    EXPECT_EQ(picture, player.readPicture());
  }
}

TEST_P(TransportContract, NeverDrawsOverThePictureOnShow) {
  const Bitmap first = show(controlsFor(sceneFrom(kGradientScene)));
  for (int i = 0; i < 5; ++i) player.renderFrame();

  EXPECT_EQ(shown(), first);
}

TEST_P(TransportContract, PointsLookLikeSplatsAndSwitchingKeepsTheParticles) {
  Controls controls = controlsFor("particles", {{"count", "50001"}, {"view.rotate", "20"}}, {322, 181});
  controls.renderer = Renderer::Points;
  const Bitmap points = show(controls, 3);
  ASSERT_STREQ(player.configuration().rendererName(), "points");
  const auto positions = read<float>(player, "pos");
  controls.renderer = Renderer::Splat;
  controls.transport = GetParam().transport;
  player.apply(controls);
  EXPECT_EQ(read<float>(player, "pos"), positions);
  const Bitmap splats = player.readPicture();
  EXPECT_LT(meanDifference(points, splats), 0.5);
  EXPECT_GT(meanDifference(points, {points.size, std::vector<std::uint8_t>(points.rgba.size())}), 20);
}

TEST_P(TransportContract, OnlyCopyMovesBytesThroughTheHost) {
  for (const Renderer renderer : {Renderer::Points, Renderer::Splat}) {
    Controls controls = controlsFor("particles", {{"count", "1000"}});
    controls.renderer = renderer;
    show(controls);
    std::uint64_t bytes = 0;
    for (const Span& span : player.lastFrame().spans) bytes += span.hostBytes;
    for (const Span& span : backends.uploads) bytes += span.hostBytes;
    const std::uint64_t eachWay = renderer == Renderer::Points ? 1000 * 12 : 64 * 48 * 4;
    EXPECT_EQ(bytes, isShared() ? 0 : 2 * eachWay);
  }
}

TEST_P(TransportContract, VertexBuffersCanBeWrittenInspectedResizedAndRestarted) {
  Controls controls = controlsFor(sceneFrom(kDriftScene));
  controls.renderer = Renderer::Points;
  show(controls);
  write(player, "pos", std::vector<float>(128, 0.25F));
  player.skipFrame();
  player.advance(kFixedDt);
  player.advance(0);
  EXPECT_EQ(inspect(player, {.buffer = "pos"}).statistics.maximum, 0.375);
  controls.set("count", "100");
  show(controls);
  EXPECT_EQ(read<glm::vec2>(player, "pos").at(96), glm::vec2(0.0625F, 1));
  ++controls.restarts;
  show(controls, 2);
  EXPECT_EQ(read<float>(player, "pos").at(0), 0.125F);
}

TEST_P(TransportContract, GeometryIsTheSameAsWithNoWindowAndOnlyCopyMovesItThroughTheHost) {
  Controls controls = controlsFor(sceneFrom(kEveryKindScene));
  Player headless;
  for (const Settings& change : {Settings{}, {{"side", "9"}}, {{"shows", "false"}}, {{"shows", "true"}}}) {
    for (const auto& [name, text] : change) controls.set(name, text);
    controls.size.width += 3;
    play(headless, controls, 2);
    EXPECT_EQ(show(controls, 2), headless.readPicture());
    EXPECT_EQ(player.readPicture(), headless.readPicture());
  }
  player.renderFrame();
  player.renderFrame();
  EXPECT_EQ(std::ranges::count(player.lastFrame().spans, Activity::Copy, &Span::activity) == 0, isShared());
}

TEST_P(TransportContract, TimingThePointRenderersShowsNothingAndLeavesTheParticlesAlone) {
  Controls controls = controlsFor(sceneFrom(kDriftScene));
  controls.transport = GetParam().transport;
  player.apply(controls);
  EXPECT_FALSE(mailbox.hasMail());
  show(controls, 2);
  EXPECT_EQ(read<float>(player, "pos").at(0), 0.125F);
}

INSTANTIATE_TEST_SUITE_P(Transports, TransportContract,
                         ::testing::Values(Kind{"shared", TransportChoice::Shared, false},
                                           Kind{"shared_by_events", TransportChoice::Shared, true},
                                           Kind{"copy", TransportChoice::Copy, false}),
                         ::testing::PrintToStringParamName());

TEST(Sharing, ContextPropertiesNameTheDisplayAsEachWindowSystemDoes) {
  int context = 0;
  int display = 0;
  for (const auto& [api, key] : {std::pair{GlApi::Glx, CL_GLX_DISPLAY_KHR},
                                 {GlApi::Egl, CL_EGL_DISPLAY_KHR},
                                 {GlApi::Wgl, CL_WGL_HDC_KHR}}) {
    EXPECT_THAT(sharingProperties({api, &context, &display}),
                ElementsAre(CL_GL_CONTEXT_KHR, reinterpret_cast<cl_context_properties>(&context), key,
                            reinterpret_cast<cl_context_properties>(&display)));
  }
}

TEST(Sharing, TheHandlesAreThoseOfTheLiveContext) {
  const VirtualDisplay display;
  for (const auto& [name, api] : {std::pair{"glx", GlApi::Glx}, {"egl", GlApi::Egl}}) {
    setenv("KS_GL_API", name, 1);
    const Window window({64, 64}, true, nullptr);
    EXPECT_EQ(currentGlContext().value().api, api);
  }
  unsetenv("KS_GL_API");
}

TEST(Sharing, EveryInstalledDriverCanBeAskedWithoutCrashing) {
  const VirtualDisplay display;
  const Outcome outcome =
      kernelscope({"devices"}, {display.variable(), "RUSTICL_ENABLE=llvmpipe", "LP_CL=1", "OPENCL_LAYERS"});
  EXPECT_EQ(outcome.code, 0) << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr("shar"));
}

TEST(Sharing, GlxIsTakenWhereOnlyItCanShare) {
  const std::vector<ContextKind> eglFirst{ContextKind::Egl, ContextKind::Native};
  const auto onlyGlxShares = [](ContextKind kind) {
    return kind == ContextKind::Native ? ContextTrial::Shares : ContextTrial::Works;
  };
  EXPECT_EQ(chooseContextKind(eglFirst, true, onlyGlxShares), ContextKind::Native);
  EXPECT_EQ(chooseContextKind(eglFirst, true, [](ContextKind) { return ContextTrial::Works; }),
            ContextKind::Egl);
  EXPECT_EQ(chooseContextKind(eglFirst, true, [](ContextKind) { return ContextTrial::Unavailable; }),
            std::nullopt);
}

TEST(WindowCommand, OnPoclItCopiesAndSaysWhyItCannotShare) {
  const VirtualDisplay display;
  const Scratch scratch;
  for (const char* scene : {"particles", "mandelbrot"}) {
    const std::vector<std::string> common{scene,     "--device", "pocl", "--size",
                                          "320x200", "--frames", "5",    "--json"};
    const auto with = [&](std::vector<std::string> more) {
      more.insert(more.begin(), common.begin(), common.end());
      return kernelscope(more, {display.variable(), "OPENCL_LAYERS"});
    };
    const Outcome copied = with({"--no-panel", "--screenshot", scratch.path("s.png")});
    ASSERT_EQ(copied.code, 0) << copied.err;
    const auto report = nlohmann::json::parse(copied.out);
    EXPECT_EQ(report["transport"], "copy");
    EXPECT_EQ(report["frames"], 5);
    ASSERT_EQ(
        kernelscope({"render", scratch.path("s.png"), "--device", "pocl", "-o", scratch.path("r.png")}).code,
        0);
    EXPECT_EQ(readBitmap(scratch.path("s.png")), readBitmap(scratch.path("r.png")));

    const Outcome refused = with({"--transport", "shared"});
    EXPECT_EQ(refused.code, 3);
    EXPECT_THAT(refused.err, HasSubstr(report["transport_reason"].get<std::string>()));
  }
}

}  // namespace contract
}  // namespace ks::test
