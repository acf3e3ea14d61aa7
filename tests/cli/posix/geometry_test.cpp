// Geometry in the commands: what `check` finds, and what works with no OpenGL.
#include "support/support.h"

namespace ks::test {
namespace geometry_commands {

// One triangle, with whichever mistake the parameters ask for.
constexpr const char* kTriangle = R"(//@ param int last = 2
//@ param int shown = 3
//@ param float spread = 1
//@ buffer float2 pos[3]
//@ buffer int indices[3]
//@ buffer int n[1]
//@ run place over=1
//@ show mesh pos indices=indices count=n fragment="flat.frag" if=shown
//@ check n range=-100..100
kernel void place(global float2* pos, global int* indices, global int* n, int last, int shown, float spread) {
  pos[0] = 0, pos[1] = (float2)(40 / spread, 0), pos[2] = (float2)(0, 40 * sqrt(spread));
  indices[0] = 0, indices[1] = 1, indices[2] = last, *n = shown;
})";

class GeometryCommands : public ::testing::Test {
 protected:
  Scratch scratch;
  const std::string shader =
      scratch.write("flat.frag", "out vec4 result;\nvoid main() { result = vec4(1); }\n");
  const std::string scene = scratch.write("triangle.cl", kTriangle);
};

TEST_F(GeometryCommands, CheckReportsABadIndexCountOrPosition) {
  for (const auto& [setting, place, message] : std::vector<std::array<std::string, 3>>{
           {"last=3", "triangle.cl:8:", "the index indices[2] is 3 in frame 1, but 'pos' has 3 elements"},
           {"shown=6", "triangle.cl:8:", "the count n[0] is 6"},
           {"spread=0", "triangle.cl:8:", "pos[1], which is infinite"},
           {"spread=-1", "triangle.cl:10:", "pos[2] is NaN"}}) {
    const Outcome outcome = kernelscope({"check", scene, "--set", setting});
    EXPECT_EQ(outcome.code, 1);
    EXPECT_THAT(outcome.out + outcome.err, AllOf(HasSubstr(place), HasSubstr(message)));
  }
}

TEST_F(GeometryCommands, ABaselineHoldsTheShaderTooAndWithNoOpenGlOnlyBuffersWork) {
  const std::string baselines = scratch.path("baselines");
  ASSERT_EQ(kernelscope({"check", scene, "--record", baselines}).code, 0);
  const auto withoutGl = [](const std::vector<std::string>& arguments) {
    return kernelscope(arguments, {"__EGL_VENDOR_LIBRARY_FILENAMES=/none"});
  };
  const Outcome refused = withoutGl({"render", scene, "-o", scratch.path("a.png")});
  EXPECT_EQ(refused.code, 3);
  EXPECT_THAT(refused.err, AllOf(HasSubstr("needs OpenGL"), HasSubstr("libegl1")));
  EXPECT_FALSE(isFile(scratch.path("a.png")));
  EXPECT_EQ(withoutGl({"bench", scene}).code, 3);
  EXPECT_EQ(withoutGl({"render", scene, "--dump", "pos=" + scratch.path("pos.npy")}).code, 0);
  EXPECT_EQ(withoutGl({"render", scene, "--set=shown=0", "-o", scratch.path("a.png")}).code, 0);
  EXPECT_THAT(withoutGl({"check", scene}).out, HasSubstr("1 passed"));
  EXPECT_THAT(withoutGl({"check", scene, "--against", baselines}).out, HasSubstr("1 skipped"));

  scratch.write("flat.frag", "out vec4 result;\nvoid main() { result = vec4(0.5); }\n");
  EXPECT_THAT(kernelscope({"check", scene, "--against", baselines}).out, HasSubstr("1 failed"));
}

TEST_F(GeometryCommands, ACopyOfASceneTakesItsShadersAlong) {
  const Scratch other;
  ASSERT_EQ(kernelscope({"new", other.path("copy.cl"), "--from", scene}).code, 0);
  EXPECT_THAT(other.names(), ElementsAre("copy.cl", "flat.frag"));
}

}  // namespace geometry_commands
}  // namespace ks::test
