// The window keeps its panels, the user's text and the user's place.
#include <kernelscope/npy.h>

#include <csignal>
#include <thread>

#include "runtime/open_input.h"
#include "viewer/live_window.h"
#include "viewer/session/thumbnails.h"

namespace ks::test {
namespace nothing_lost {

using KeptWork = LiveWindow;

constexpr const char* kRedScene = R"(//@ param float red = 1 range=0..1
//@ view plane center=0,0 height=2
#include "blue.h"
kernel void draw(global float4* screen, int2 resolution, float red) {
  screen[get_global_id(1) * resolution.x + get_global_id(0)] = (float4)(red, 0, BLUE, 1);
}
)";

std::string writeRedScene(const Scratch& scratch) {
  scratch.write("blue.h", "#define BLUE 0\n");
  return scratch.write("red.cl", kRedScene);
}

TEST_F(KeptWork, TypedTextIsOfferedBackAfterTheProgramIsKilled) {
  const std::string path = writeRedScene(scratch);
  const std::string draft = home.path("kernelscope/unsaved/red.cl");
  const auto await = [](const std::function<bool()>& holds) {
    for (const Stopwatch waited; !holds() && waited.elapsedMs() < 120'000;)
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
  };
  {
    Process first({programPath(), path, "--size", "1000x700"});
    run({"xdotool", "search", "--sync", "--name", "red - Kernelscope", "mousemove", "700", "400", "key", "e",
         "sleep", "0.5", "click", "1", "key", "ctrl+Home", "type", "// mine"});
    await([&] { return isFile(draft) && readFile(draft).starts_with("// mine"); });
    await([&] {
      return fs::exists(home.path("kernelscope/drafts")) && !fs::is_empty(home.path("kernelscope/drafts"));
    });
    EXPECT_THAT(Draft::leftovers(), IsEmpty());  // it is still that window's own
    first.signal(SIGKILL);
    first.wait();
  }
  open(path);
  ASSERT_EQ(workspace().leftovers.size(), 1);
  workspace().restoreDrafts();
  EXPECT_EQ(workspace().editor.code.documents[0].text, std::string("// mine") + kRedScene);
  EXPECT_EQ(readFile(path), kRedScene);
  workspace().course.saveAndCheck();
  EXPECT_EQ(readFile(path), std::string("// mine") + kRedScene);
  EXPECT_FALSE(isFile(draft));
}

TEST_F(KeptWork, EditsToAnIncludeOrABuiltInSceneAreOfferedUntilTheyAreAnswered) {
  const std::string path = writeRedScene(scratch);
  open(path);
  workspace().editor.code.documents.at(1).text = "#define BLUE 1\n";
  open("desaturate");
  workspace().editor.code.documents.at(0).text += "// mine";
  open(path);
  ASSERT_EQ(workspace().leftovers.size(), 2);
  workspace().restoreDrafts();
  EXPECT_EQ(playback().controls().scene->name, "desaturate");
  EXPECT_THAT(workspace().editor.code.documents.at(0).text, ::testing::EndsWith("// mine"));
  workspace().restoreDrafts();
  workspace().course.saveAndCheck();
  waitForColor({255, 0, 255});
  open(path);
  EXPECT_THAT(workspace().leftovers, IsEmpty());
  EXPECT_THAT(readFile(home.path("kernelscope/unsaved/desaturate.cl")), ::testing::EndsWith("// mine"));
}

TEST_F(KeptWork, ThePanelsOutlastChangesOfTextSize) {
  open(writeRedScene(scratch));
  waitForColor({255, 0, 0});
  for (const char* key : {"ctrl+minus", "ctrl+minus", "ctrl+equal", "ctrl+minus"}) {
    xdotool({"key", key});
    EXPECT_LT(viewer->screenshot().rgba.at(4 * (kSize.width * 20 + 4)), 100) << "no panel covers the red";
  }
}

TEST_F(KeptWork, ResetAllLeavesTheViewAndASavedPresetHasItsOwnThumbnail) {
  open(writeRedScene(scratch), {{"red", "0.2"}, {"view.height", "0.001"}});
  waitForColor({51, 0, 0});
  workspace().exports.savePreset();
  waitUntil([&] { return !playback().renderer.hasSavesPending(); });
  EXPECT_EQ(readBitmap(thumbnailOf(home.path("kernelscope/presets/red.toml"))).rgba.at(0), 51);
  EXPECT_TRUE(workspace().gallery.thumbnail(gatherLibrary({}).at(0)));

  click("Reset all");
  waitForColor({255, 0, 0});
  EXPECT_EQ(playback().controls().view.height.text(), "0.001");
}

TEST_F(KeptWork, TheLastScenesPictureDoesNotStandUnderTheNextOnesName) {
  open(writeRedScene(scratch));
  waitForColor({255, 0, 0});
  std::promise<void> go;
  playback().renderer.ask(
      [held = go.get_future().share()](PlayerHost&) { held.wait(); });  // as a slow compiler would
  workspace().open("desaturate");
  EXPECT_LT(shownColor().at(0), 20);
  go.set_value();
}

TEST_F(KeptWork, ADroppedPictureBringsItsLoadsAndASavedOneKeepsThem) {
  const std::string scene = scratch.write("level.cl", R"(//@ buffer float level[1]
    kernel void draw(global float4* screen, int2 resolution, global const float* level) {
      screen[get_global_id(1) * resolution.x + get_global_id(0)] = *level; })");
  HostArray level = HostArray::zeros({Scalar::Float}, {1});
  level.as<float>()[0] = 0.2F;
  writeNpy("level.npy", level);
  ASSERT_EQ(kernelscope({"render", scene, "--size", "2x2", "--load", "level=level.npy", "-o", "a.png"}).code,
            0);
  open(scene);
  workspace().open("a.png");
  waitForColor({51, 51, 51});
  workspace().exports.savePicture();
  waitUntil([&] { return !playback().renderer.hasSavesPending(); });
  EXPECT_EQ(openInput("level.png").loads, (Settings{{"level", "level.npy"}}));
}

TEST_F(KeptWork, ALongTitleIsNeverCutInsideANumber) {
  open(writeRedScene(scratch));
  ImGui::NewFrame();
  for (int width = 40; width < 200; width += 3) {
    EXPECT_THAT(ui::elided("Down to 1e-1001", width),
                ::testing::AnyOf("Down to 1e-1001", Not(HasSubstr("1"))));
    EXPECT_THAT(ui::elided("mandelbrot-1001", width),
                ::testing::AnyOf("mandelbrot-1001", Not(HasSubstr("1"))));
  }
  ImGui::EndFrame();
}

}  // namespace nothing_lost
}  // namespace ks::test
