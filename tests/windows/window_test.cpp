#include "gl/context_properties.h"
#include "support/support.h"
#include "viewer/viewer.h"

namespace ks::test {
namespace {

std::string sceneOfColor(const std::string& color, const std::string& ending = "") {
  return fmt::format(R"(kernel void paint(global float4* screen, int2 resolution, uint frame) {{
  const long i = get_global_id(1) * resolution.x + get_global_id(0);
  screen[i] = (float4)({}, 1);
  {}
}})",
                     color, ending);
}

TEST(WglWindow, FollowsAnEditAndOutlivesAKernelThatCrashes) {
  const Scratch scratch;
  WindowRequest request{.sizeWasGiven = true, .showPanel = false};
  request.plan.controls = controlsFor(scratch.write("mine.cl", sceneOfColor("1, 0, 0")), {}, {320, 240});
  Viewer viewer(request, programPath());
  ASSERT_EQ(currentGlContext().value().api, GlApi::Wgl);

  const auto waitUntil = [&](const auto& holds) {
    for (const Stopwatch waited; !holds();) {
      if (!viewer.tick() || waited.elapsedMs() > 120'000) throw std::runtime_error("waited in vain");
    }
  };
  const auto waitForColor = [&](const std::vector<int>& color) {
    waitUntil([&] {
      const Bitmap shot = viewer.screenshot();
      return std::equal(color.begin(), color.end(), shot.rgba.end() - 4);
    });
  };
  waitForColor({255, 0, 0});
  scratch.write("mine.cl", sceneOfColor("0, 1, 0"));
  waitForColor({0, 255, 0});

  const std::vector<Diagnostic>& problems = viewer.workspace().editor.code.problems;
  scratch.write("mine.cl", sceneOfColor("1, 1, 1", "screen[i + (1L << 40)] = 1;"));
  waitUntil([&] { return !problems.empty(); });
  EXPECT_THAT(problems[0].message, AllOf(HasSubstr("'paint'"), HasSubstr("crashed")));
  scratch.write("mine.cl", sceneOfColor("0, 0, 1"));
  waitForColor({0, 0, 255});
}

}  // namespace
}  // namespace ks::test
