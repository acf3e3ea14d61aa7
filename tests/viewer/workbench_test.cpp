// A day's jobs, each done in the real window with the pointer and the keys.
#include <kernelscope/npy.h>

#include "scene/gradient.h"
#include "viewer/live_window.h"

namespace ks::test {
namespace workbench {

class Workbench : public LiveWindow {
 protected:
  // It shows how far the view has zoomed as red, and `level` as green.
  std::string writeZoomingScene() {
    return scratch.write("zoom.cl", R"(//@ param float level = 0 range=0..1
//@ view plane center=0,0 height=1
kernel void draw(global float4* screen, int2 resolution, float pixel_size, float level) {
  screen[get_global_id(1) * resolution.x + get_global_id(0)] = (float4)(pixel_size * resolution.y, level, 0, 1);
})");
  }
  void typeLine(const std::string& text) { xdotool({"type", text + "\r"}); }
  void fillIn(const std::string& widget, const std::string& text, float share = 0.5F) {
    click(widget, share);
    typeLine(text);
  }
  void exportAndWait() {
    click("Export");
    waitUntil([&] { return !workspace().exports.job; });
    EXPECT_THAT(workspace().notices.shown().back().text, ::testing::StartsWith("Saved"));
  }
};

TEST_F(Workbench, ASceneIsWrittenFromNothingSavedElsewhereAndOpenedAgain) {
  open(writeZoomingScene());
  xdotool({"key", "ctrl+n"});
  pointAt("code");
  xdotool({"key", "ctrl+a"});
  xdotool({"type",
           "kernel void draw(global float4* screen, int2 resol\t) {\r"
           "screen[get_global_id(1) * resolution.x + get_global_id(0)] = 0.2f;\r}"});
  xdotool({"key", "ctrl+s"});
  waitForColor({51, 51, 51});

  xdotool({"key", "ctrl+shift+s"});
  pointAt("Save");
  typeLine("grey");
  EXPECT_THAT(readFile("grey.cl"), HasSubstr("int2 resolution) {\n  screen["));
  xdotool({"key", "ctrl+o"});
  click("zoom.cl");
  click("Open");
  waitForColor({255, 0, 0});
  for (const char* widget : {"File", "Recent", "grey.cl"}) click(widget);
  waitForColor({51, 51, 51});
}

TEST_F(Workbench, AFilmWithACameraMoveIsKeyedScrubbedAndExported) {
  open(writeZoomingScene());
  click("Animate");
  fillIn("Length", "1");
  click("Key the camera");
  click("key level");
  click("ruler", 0.999F);
  click("Camera");
  fillIn("view.height", "0.04");
  click("Key the camera");
  click("level", 0.999F);
  click("key level");
  click("ruler");
  waitForColor({51, 128, 0});

  click("Export a film");
  fillIn("Size", "16", 0.2F);
  fillIn("Frame rate", "4");
  exportAndWait();
  const std::string frames = run({"ffmpeg", "-v", "error", "-i", "zoom.mp4", "-vf", "scale=1:1", "-pix_fmt",
                                  "rgb24", "-f", "rawvideo", "-"})
                                 .out;
  ASSERT_EQ(frames.size(), 4 * 3);
  EXPECT_NEAR(static_cast<std::uint8_t>(frames[2 * 3]), 51, 6);
}

TEST_F(Workbench, AZoomThatGoesWrongIsUndoneAndAPosterIsExported) {
  open(writeZoomingScene());
  const View& view = playback().controls().view;
  xdotool({"mousemove", "600", "280", "keydown", "shift", "mousedown", "1", "mousemove", "700", "420",
           "mouseup", "1", "keyup", "shift"});
  EXPECT_NEAR(view.height.toDouble(), 0.2, 1e-9);
  const View boxed = view;
  xdotool({"mousedown", "1", "mousemove", "800", "300", "mousemove", "900", "100", "mouseup", "1"});
  const View astray = view;
  EXPECT_NE(astray, boxed);
  xdotool({"key", "ctrl+z", "ctrl+y"});
  EXPECT_EQ(view, astray);
  xdotool({"key", "ctrl+z"});
  EXPECT_EQ(view, boxed);

  waitUntil([&] { return playback().playing()->view == boxed; });
  xdotool({"key", "ctrl+e"});
  click("720p");
  fillIn("Name", "poster");
  exportAndWait();
  const Bitmap poster = readBitmap("poster.png");
  EXPECT_EQ(poster.size, (Size{1280, 720}));
  EXPECT_EQ(poster.rgba.at(0), 51);
}

TEST_F(Workbench, ASimulationThatWasLeftGoesOnAtTheNextStart) {
  openPausedParticles();
  const auto left = particleState();
  viewer->finish();
  viewer.reset();

  open(writeZoomingScene());
  click("Go on where you left off");
  playback().request.paused = true;
  waitUntil(
      [&] { return playback().playing()->scene->name == "particles" && !playback().renderer.isBusy(); });
  const auto resumed = particleState();
  EXPECT_GE(resumed.first, left.first);
  ASSERT_EQ(kernelscope({"render", lastWork().value().string(), "--frames=0", "--dump=pos=kept.npy"}).code,
            0);
  const HostArray kept = parseNpy(readFile("kept.npy"), "kept.npy");
  EXPECT_TRUE(std::ranges::equal(kept.as<glm::vec2>(), left.second));
}

TEST_F(Workbench, APresetIsNamedRenamedAndDeletedAndAPackedSceneAsksFirst) {
  open(writeZoomingScene(), {{"level", "1"}});
  const auto choose = [&](const char* item) {
    click("Preset");
    click(item);
    pointAt("Cancel");
  };
  choose("Save these settings...");
  typeLine("Yellow");
  choose("Rename...");
  typeLine("Lemon");
  EXPECT_EQ(workspace().library.at(0).title, "Lemon");
  choose("Delete...");
  click("Delete");
  EXPECT_FALSE(workspace().library.at(0).isOwn);

  xdotool({"key", "ctrl+e"});
  click("To send");
  exportAndWait();
  workspace().open("desaturate");
  workspace().open("zoom.ksz");
  pointAt("Open and run it");
  EXPECT_EQ(playback().controls().scene->name, "desaturate");
  xdotool({"click", "1"});
  waitForColor({255, 255, 0});
}

TEST_F(Workbench, ASceneHasTheKeyboardOnlyOnceItsPictureIsClicked) {
  open(scratch.write("keys.cl", R"(#include "keys.h"
kernel void draw(global float4* screen, int2 resolution, uint4 keys_down) {
  screen[get_global_id(1) * resolution.x + get_global_id(0)] =
      (float4)(key_down(keys_down, 'E'), key_down(keys_down, KEY_UP), 0, 1);
})"));
  xdotool({"click", "1", "keydown", "e", "keydown", "Up"});
  waitForColor({255, 255, 0});
  EXPECT_EQ(workspace().ui.tool, Tool::None);
  xdotool({"keyup", "e", "keyup", "Up", "key", "Escape", "e"});
  waitForColor({0, 0, 0});
  EXPECT_EQ(workspace().ui.tool, Tool::Editor);
}

TEST_F(Workbench, APhotoIsChosenZoomedAndPassedOnAndAGradientIsEdited) {
  writePng("white.png", {{200, 100}, std::vector<std::uint8_t>(80'000, 255)});
  open("desaturate");
  click("picture");
  click("white.png");
  click("Open");
  waitUntil([&] { return playback().canvas() == Size{200, 100} && playback().status.progress.samples > 0; });
  const glm::dvec2 pixel = pixelUnder({700.5, 400.5});
  xdotool({"mousemove", "700", "400", "click", "--repeat", "4", "4"});
  EXPECT_GT(workspace().ui.photoZoom.factor, 2);
  EXPECT_LT(glm::distance(pixelUnder({700.5, 400.5}), pixel), 0.01);

  click("Pass this on to another filter");
  click("sobel");
  waitUntil([&] { return playback().playing()->scene->name == "sobel"; });
  EXPECT_THAT(playback().controls().settings.at("picture"), HasSubstr("filtered"));
  EXPECT_EQ(playback().canvas(), (Size{200, 100}));

  workspace().open("mandelbrot");
  click("colors");
  const std::size_t stops = parseGradient(playback().controls().settings.at("colors")).size();
  click("gradient bar", 0.37F);
  EXPECT_EQ(parseGradient(playback().controls().settings.at("colors")).size(), stops + 1);
}

}  // namespace workbench
}  // namespace ks::test
