#include <csignal>

#include "runtime/open_input.h"
#include "viewer/live_window.h"
#include "viewer/session/editor/syntax.h"

namespace ks::test {
namespace window {

// Line 5 is `body`.
std::string flatScene(const std::string& body) {
  return R"(//@ param float red = 0 range=0..1
kernel void draw(global float4* screen, int2 resolution, float red, uint frame) {
  const int i = get_global_id(1) * resolution.x + get_global_id(0);
  screen[i] = (float4)(red, 0, 0, 1);
)" + body +
         "\n}\n";
}

TEST_F(LiveWindow, ASliderChangesThePictureAndItsButtonResetsIt) {
  open(scratch.write("flat.cl", flatScene("")));
  waitForColor({0, 0, 0});
  pointAt("red");
  xdotool({"mousedown", "1", "mousemove_relative", "300", "0", "mouseup", "1"});
  waitForColor({255, 0, 0});
  click("reset red");
  waitForColor({0, 0, 0});
}

TEST_F(LiveWindow, ThePointerPullsParticlesTheWheelScalesThePullAndSpacePauses) {
  open("particles", {{"count", "2000"}, {"pull", "10"}});
  const auto meanDistance = [pixel = pixelUnder({700, 400})](PlayerHost& host) {
    const Controls controls = host.status().configuration->controls;
    const glm::vec2 pointer = controls.view.toScene(pixel, controls.size);
    double sum = 0;
    for (const glm::vec2 position : readFrom<glm::vec2>(host, "pos")) sum += glm::distance(position, pointer);
    return sum / 2000;
  };
  xdotool({"mousedown", "1"});
  waitUntil([&] { return ask(meanDistance) < 0.4; });
  xdotool({"mouseup", "1", "mousedown", "3"});
  waitUntil([&] { return ask(meanDistance) > 1.6; });
  xdotool({"mouseup", "3", "click", "4"});
  EXPECT_NEAR(playback().valueOf(*findNamed(playback().spec().params, "pull")).number(), 11.5, 1e-4);

  xdotool({"key", "space"});
  waitUntil([&] { return !playback().renderer.isBusy(); });
  const auto frame = [](PlayerHost& host) { return host.status().progress.framesRun; };
  const std::uint32_t paused = ask(frame);
  xdotool({"key", "period"});
  waitUntil([&] { return !playback().renderer.isBusy(); });
  EXPECT_EQ(ask(frame), paused + 1);
}

TEST_F(LiveWindow, AShaderIsReloadedAndMarkedLikeAKernelAndTheCameraPansAndFlies) {
  const auto paint = [&](const std::string& color) {
    scratch.write("paint.frag", "out vec4 result;\nvoid main() { result = vec4(" + color + ", 1); }\n");
  };
  paint("1, 0, 0");
  open(scratch.write("wall.cl", R"(//@ buffer float4 pos[2, 2]
//@ view orbit yaw=0 pitch=0
//@ show mesh pos fragment="paint.frag"
kernel void place(global float4* pos, float time) {
  const int x = get_global_id(0), y = get_global_id(1);
  pos[2 * y + x] = (float4)(2e3f * x - 1e3f, 2e3f * y - 1e3f, -100, 0);
})"));
  waitForColor({255, 0, 0});
  paint("0, oops, 0");
  const auto& problems = workspace().editor.code.problems;
  waitUntil([&] { return !problems.empty(); });
  EXPECT_THAT(problems.front().text(), AllOf(HasSubstr("paint.frag:2"), HasSubstr("oops")));
  EXPECT_THAT(shownColor(), ElementsAre(255, 0, 0));
  paint("0, 1, 0");
  waitForColor({0, 255, 0});

  const View& view = playback().controls().view;
  xdotool({"mousedown", "3", "mousemove", "800", "400", "mouseup", "3"});
  EXPECT_LT(view.target.x, 0);
  xdotool({"keydown", "Up"});
  waitUntil([&] { return view.target.z < 0; });
  xdotool({"keyup", "Up"});
}

TEST_F(LiveWindow, DraggingPansTheWheelZoomsAtThePointerAndAFinishedPictureIdles) {
  open("mandelbrot", {{"iterations", "20"}});
  const auto pointUnder = [&](double x, double y) {
    return playback().controls().view.toScene(pixelUnder({x + 0.5, y + 0.5}), kSize);
  };
  const glm::dvec2 grabbed = pointUnder(700, 400);
  xdotool({"mousedown", "1", "mousemove", "800", "350", "mouseup", "1", "click", "4", "click", "4"});
  EXPECT_LT(glm::distance(pointUnder(800, 350), grabbed), 1e-9);
  EXPECT_NEAR(playback().controls().view.height.toDouble(), 2.5 / 1.25 / 1.25, 1e-9);
  waitUntil([&] { return !playback().renderer.isBusy(); });
  viewer->tick();
  EXPECT_EQ(playback().status.progress.samples, playback().spec().samples);
}

TEST_F(LiveWindow, TheAutopilotDivesAndAKeyFindsAMinibrot) {
  open("mandelbrot", {{"view.center", "-0.745,0.113"}, {"view.height", "0.01"}});
  xdotool({"key", "a"});
  waitUntil([&] { return playback().controls().view.height.toDouble() < 0.004; });
  xdotool({"key", "m"});
  waitUntil([&] { return !workspace().navigator.isSearching(); });
  EXPECT_EQ(workspace().notices.shown().back().text, "Found a minibrot");
  xdotool({"key", "l"});
  EXPECT_EQ(openInput("mandelbrot.kfr").scene, "mandelbrot");
}

TEST_F(LiveWindow, ThePictureFollowsTheWindowsSizeAndTabHidesThePanel) {
  open(scratch.write("flat.cl", flatScene("")), {{"red", "1"}});
  xdotool({"search", "--name", "Kernelscope", "windowsize", "901", "533"});
  waitUntil([&] { return playback().canvas() == Size{901, 533}; });
  waitForColor({255, 0, 0});
  const auto redUnderPanel = [&] { return viewer->screenshot().rgba.at(4 * (901 * 20 + 4)); };
  EXPECT_LT(redUnderPanel(), 100);
  xdotool({"key", "Tab"});
  EXPECT_EQ(redUnderPanel(), 255);
  xdotool({"key", "F11"});
  waitUntil([&] { return playback().canvas() == Size{1280, 720}; });
}

TEST_F(LiveWindow, BadEditsBecomeMessagesWhileTheLastGoodProgramRuns) {
  if (!testDevice().isCpu()) GTEST_SKIP() << "an endless kernel is not for a GPU that others may be using";
  const std::string path = scratch.write("my scene.cl", flatScene(""));
  open(path, {{"red", "1"}}, {.timeout = 3});
  xdotool({"key", "e"});
  const auto problemWith = [&](const std::string& body) {
    const std::vector<Diagnostic> before = workspace().editor.code.problems;
    scratch.write("my scene.cl", flatScene(body));  // by rename, as many editors save
    waitUntil([&] {
      return !workspace().editor.code.problems.empty() && workspace().editor.code.problems != before;
    });
    waitFrames(3);
    EXPECT_THAT(shownColor(), ElementsAre(255, 0, 0));
    return workspace().editor.code.problems.at(0);
  };
  EXPECT_EQ(problemWith("  oops;").location, (Location{path, 5, 3}));
  EXPECT_THAT(problemWith("screen[i + (1L << 40)] = 1;").message, HasSubstr("crashed"));
  EXPECT_THAT(problemWith("for (volatile int on = 1; on;) {}").message, HasSubstr("did not finish"));
  EXPECT_THAT(problemWith("#include \"mine.h\"").message, HasSubstr("cannot find 'mine.h'"));
  scratch.write("mine.h", "screen[i].y = 1;");
  waitForColor({255, 255, 0});
  EXPECT_THAT(workspace().editor.code.problems, IsEmpty());
  scratch.write("mine.h", R"(screen[i].z = 1; if (i == 0) printf("blue\n");)");
  waitForColor({255, 0, 255});
  waitUntil([&] { return workspace().console.linesSeen() > 1; });
  EXPECT_EQ(workspace().console.lines().front(), "blue");
}

TEST_F(LiveWindow, TypingInAShippedSceneSavesTheUsersOwnCopyAndKeepsTheParticles) {
  open("particles", {{"count", "2000"}});
  xdotool({"key", "e"});
  xdotool({"click", "1", "key", "ctrl+Home", "type", "// mine"});
  xdotool({"key", "Return", "key", "BackSpace", "key", "ctrl+z"});
  const std::uint32_t frame = playback().status.progress.framesRun;
  xdotool({"key", "ctrl+s"});
  waitUntil([&] { return !playback().status.configuration->controls.scene->file().embedded; });
  EXPECT_GT(playback().status.progress.framesRun, frame);
  EXPECT_THAT(readFile(home.path("kernelscope/scenes/particles/particles.cl")),
              ::testing::StartsWith("// mine\n// Threads"));

  xdotool({"key", "ctrl+f"});
  xdotool({"type", "void TICK"});
  EXPECT_EQ(workspace().editor.code.documents[0].model->anchor(),
            workspace().editor.code.documents[0].text.find("void tick"));

  xdotool({"key", "Escape", "type", "unsaved "});
  xdotool({"key", "ctrl+f"});
  EXPECT_THAT(workspace().editor.code.documents[0].text, HasSubstr("kernel unsaved ("));
  click("code");
  xdotool({"type", "unsaved words"});
  viewer.reset();
  EXPECT_THAT(readFile(home.path("kernelscope/unsaved/particles.cl")), HasSubstr("unsaved words"));
}

TEST_F(LiveWindow, SwitchingImplementationsCarriesTheParticlesOver) {
  if (allDevices().size() < 2) GTEST_SKIP() << "there is only one OpenCL device";
  openPausedParticles();
  const auto before = particleState();
  const std::size_t first = playback().controls().device;

  click("Device");
  click(first == 0 ? "Device 1" : "Device 0");
  waitUntil([&] { return playback().status.configuration->controls.device != first; });
  EXPECT_NE(allDevices()[playback().playing()->device].platform, allDevices()[first].platform);
  EXPECT_EQ(particleState(), before);

  xdotool({"key", "period"});
  waitUntil([&] { return playback().status.progress.framesRun == before.first + 1; });
  const auto after = particleState().second;
  int nearby = 0;
  for (std::size_t i = 0; i < after.size(); ++i)
    nearby += after[i] != before.second[i] && glm::distance(after[i], before.second[i]) < 0.05F;
  EXPECT_GT(nearby, 1950);
}

TEST_F(LiveWindow, ARefusedSettingIsTakenBackWithAMessage) {
  open("particles", {{"count", "2000"}});
  playback().set("picture", "absent.png");
  waitUntil([&] { return !workspace().notices.shown().empty(); });
  EXPECT_THAT(workspace().notices.shown().back().text, HasSubstr("absent.png"));
  EXPECT_FALSE(playback().controls().settings.contains("picture"));
  waitFrames(3);
}

TEST_F(LiveWindow, ASavedPictureRestoresItsSceneAndARecordingIsFinished) {
  open("particles", {{"count", "2000"}, {"palette", "ember"}});
  xdotool({"key", "s", "key", "v"});
  waitFrames(5);
  xdotool({"key", "v"});
  waitUntil([&] { return isFile("particles.png") && isFile("particles.mp4"); });
  workspace().open("mandelbrot-textbook");
  workspace().open("particles.png");
  EXPECT_EQ(playback().controls().scene->name, "particles");
  EXPECT_EQ(playback().controls().settings.at("palette"), "ember");
  xdotool({"key", "ctrl+shift+c"});
  EXPECT_THAT(ImGui::GetClipboardText(),
              ::testing::StartsWith(
                  "kernelscope render particles --set count=2000 --set palette=ember --size 1000x700"));
}

TEST_F(LiveWindow, APictureAskedForJustBeforeQuittingIsSavedAndRendersAgainExactly) {
  ASSERT_EQ(kernelscope({"new", scratch.path("rings")}).code, 0);  // it moves, and follows the pointer
  open(scratch.path("rings.cl"));
  waitFrames(5);
  workspace().exports.savePicture();
  viewer->finish();
  ASSERT_EQ(kernelscope({"render", "rings.png", "-o", "again.png"}).code, 0);
  EXPECT_TRUE(readBitmap("rings.png") == readBitmap("again.png"));
}

TEST_F(LiveWindow, APictureStaysOpenWhenAFilterIsOpened) {
  writePng(scratch.path("red.png"), {{2, 1}, {255, 0, 0, 255, 255, 0, 0, 255}});
  open(scratch.write("flat.cl", flatScene("")));
  workspace().open(scratch.path("red.png"));
  workspace().open(
      scratch.write("swap.cl", R"(kernel void swap(read_only image2d_t from, write_only image2d_t to) {
    const int2 at = (int2)(get_global_id(0), get_global_id(1));
    write_imagef(to, at, read_imagef(from, at).zyxw);
  })"));
  waitUntil([&] {
    return playback().status.configuration->controls.scene->name == "swap" &&
           playback().status.progress.samples > 0;
  });
  EXPECT_THAT(ask([](PlayerHost& host) { return host.call(ReadPicture{}).rgba; }),
              ElementsAre(0, 0, 255, 255, 0, 0, 255, 255));
}

TEST_F(LiveWindow, TheInspectorReadsTheValuesUnderThePointer) {
  open(scratch.write("flat.cl", flatScene("screen[i].y = i; if (i == 7) screen[i].z = NAN;")));
  xdotool({"key", "i", "mousemove", "400", "650"});
  const auto& shown = workspace().inspector.shown;
  const glm::ivec2 pixel = pixelUnder({400, 650});
  waitUntil([&] { return shown && shown->query.pixel == pixel; });
  EXPECT_EQ(shown->atPixel.at(0).second.scalar(1), pixel.y * kSize.width + pixel.x);
  EXPECT_EQ(shown->statistics.nans, 1);
  EXPECT_EQ(shown->statistics.maximum, kSize.pixels() - 1);
}

TEST_F(LiveWindow, SettingsAreKeptButADamagedFileIsNamedAndLeftAlone) {
  const std::string scene = scratch.write("flat.cl", flatScene(""));
  for (const bool damaged : {false, true}) {
    if (damaged) home.write("kernelscope/settings.toml", "version = 1\ntext_scale = = 2");
    open(scene);
    xdotool({"key", "ctrl+equal"});
    EXPECT_EQ(!workspace().notices.shown().empty() &&
                  workspace().notices.shown()[0].text.find("settings.toml:2:") != std::string::npos,
              damaged);
    viewer->finish();
    viewer.reset();
    EXPECT_THAT(readFile(home.path("kernelscope/settings.toml")),
                HasSubstr(damaged ? "= = 2" : "text_scale = 1.10"));
  }
}

TEST_F(LiveWindow, TheTourMovesOnByItself) {
  open(kFirstScene, {}, {.fullScreen = true, .tour = true, .tourSeconds = 0.1, .showPanel = false});
  waitUntil([&] { return playback().controls().scene->name == tourStops().at(1).scene; });
  EXPECT_TRUE(viewer->window().isFullScreen());
}

TEST_F(LiveWindow, EveryGalleryEntryHasAThumbnailAndAClickOrTheKeysOpenIt) {
  open(scratch.write("flat.cl", flatScene("")));
  xdotool({"key", "g"});
  for (const LibraryEntry& entry : workspace().library)
    EXPECT_TRUE(workspace().gallery.thumbnail(entry)) << entry.input;
  click("Photos");
  click("sobel");
  EXPECT_EQ(playback().controls().scene->name, "sobel");

  xdotool({"key", "g"});
  click("All");
  xdotool({"type", "textbook"});
  xdotool({"key", "Right", "Return"});
  EXPECT_EQ(playback().controls().scene->name,
            searchLibrary(workspace().library, "", "textbook").at(1).input);
}

TEST(Placement, AnOldPictureIsDrawnWhereItsPointsNowLie) {
  const Framing old{{200, 100}, {.kind = ViewKind::Plane, .rotate = 30, .flip = true}};
  View now = old.view;
  now.zoom(2, {50, 20}, old.size);
  now.drag({7, 3}, old.size);
  const Placement place = reproject(old, now, old.size).value();
  EXPECT_LT(
      glm::distance(old.view.toScene(place.toPicture({10, 90}), old.size), now.toScene({10, 90}, old.size)),
      1e-12);
}

TEST(Syntax, ColoursOpenClWordsAndCarriesCommentsAcrossLines) {
  bool inComment = false;
  std::vector<Style> styles;
  for (const char* line : {"__kernel float4 f(1.5f /* a", "b */ \"s\\\"\" //@ x"}) {
    for (const Stretch& stretch : colorLine(line, inComment)) {
      if (stretch.style != Style::Plain) styles.push_back(stretch.style);
    }
  }
  using enum Style;
  EXPECT_THAT(styles, ElementsAre(Keyword, Type, Function, Number, Comment, Comment, String, Declaration));
}

}  // namespace window
}  // namespace ks::test
