#include "check/oclgrind/installation.h"
#include "viewer/live_window.h"

namespace ks::test {
namespace {

std::string stridedScene(int stride) {
  return fmt::format(R"(//@ buffer float levels[4096]
//@ run draw group=32,1
kernel void draw(global float4* screen, int2 resolution, global const float* levels) {{
  local float row[32];
  const int x = get_global_id(0), y = get_global_id(1);
  row[x % 32] = levels[x * {} % 4096];
  barrier(CLK_LOCAL_MEM_FENCE);
  if (x < resolution.x) screen[y * resolution.x + x] = row[31 - x % 32];
}})",
                     stride);
}

TEST_F(LiveWindow, CostsFollowTheCodeAndAClickStepsThroughThatPixel) {
  if (!workerOnOclgrind()) GTEST_SKIP() << "it needs " << kOclgrindIsMissing;
  const std::string path = scratch.write("mine.cl", stridedScene(64));
  open(path);
  Scope& scope = workspace().editor.scope;
  const auto sectors = [&] {
    return scope.costs ? scope.costs->linesOf(path).at(6).perRequest(MemorySpace::Global)->mean : 0;
  };
  xdotool({"key", "F8"});
  waitUntil([&] { return sectors() == 32; });
  EXPECT_EQ(scope.chosenLine.line, 6);
  scratch.write("mine.cl", stridedScene(1));
  waitUntil([&] { return sectors() == 4; });

  xdotool({"key", "F9", "mousemove", "100", "200", "click", "1"});
  waitUntil([&] { return scope.steps.has_value(); });
  const glm::ivec2 pixel = pixelUnder({100.5, 200.5});
  EXPECT_THAT(scope.steps->item, ElementsAre(pixel.x, pixel.y));
  xdotool({"key", "F10", "F10", "F10", "shift+F10"});
  EXPECT_EQ(scope.steps->places.at(scope.step).line, 7);
}

TEST_F(LiveWindow, APlainKernelThatIsOpenedIsOfferedItsLines) {
  open(scratch.write("mine.cl", stridedScene(1)));
  const std::string path =
      scratch.write("plain.cl", "kernel void add(global float* sum) { sum[get_global_id(0)] += 1; }");
  workspace().open(path);
  waitUntil([&] { return !workspace().editor.offeredLines().empty(); });
  EXPECT_TRUE(workspace().ui.isShown(Tool::Editor));
  workspace().editor.addOfferedLines();
  waitUntil([&] { return playback().playing()->scene->name == "plain"; });
  EXPECT_THAT(readFile(path), AllOf(HasSubstr("//@ buffer float sum[n]"), HasSubstr("kernel void add")));
}

}  // namespace
}  // namespace ks::test
