#include "support/support.h"

namespace ks::test {
namespace matrix_passes {

using ::testing::Each;
using ::testing::FloatNear;

ScenePtr sceneOf(const std::vector<std::string>& declarations) {
  std::string text;
  for (const std::string& line : declarations) text += "//@ " + line + "\n";
  return sceneFrom(text + "kernel void unused(global float4* screen) {}\n");
}

std::string refusalOf(const std::vector<std::string>& declarations) {
  Player player;
  return refusal([&] { play(player, controlsFor(sceneOf(declarations))); });
}

TEST(MatrixPasses, ABufferIsRowsOfItsFirstExtentAndAFlatOneIsAColumn) {
  Player player;
  player.apply(controlsFor(
      sceneOf({"buffer float a[3, 2]", "buffer float turned[2, 3]", "buffer float square[2, 2]",
               "buffer float x[3]", "buffer float y[2]", "run std.transpose(values=a, result=turned)",
               "run std.matmul(a=a, b=turned, result=square)", "run std.matmul(a=a, b=x, result=y)"})));
  write<float>(player, "a", {1, 2, 3, 4, 5, 6});
  write<float>(player, "x", {1, 0, -2});
  player.renderFrame();
  EXPECT_THAT(read<float>(player, "turned"), ElementsAre(1, 4, 2, 5, 3, 6));
  EXPECT_THAT(read<float>(player, "square"), ElementsAre(14, 32, 32, 77));
  EXPECT_THAT(read<float>(player, "y"), ElementsAre(-5, -8));
}

TEST(MatrixPasses, OperandsThatDoNotFitAreRefusedAtTheirLine) {
  const auto with = [](const std::string& pass) {
    return refusalOf({"buffer float a[3, 2]", "buffer float b[2, 3]", "buffer float c[3, 3]",
                      "buffer int i[2, 2]", "buffer int j[2, 2]", "buffer float cube[2, 2, 2]",
                      "run " + pass});
  };
  EXPECT_THAT(with("std.matmul(a=a, b=a, result=c)"), AllOf(HasSubstr("test.cl:7:"), HasSubstr("2 x 3")));
  EXPECT_THAT(with("std.matmul(a=a, b=b, result=c)"), HasSubstr("'result' of std.matmul must be"));
  EXPECT_THAT(with("std.matmul(a=c, b=c, result=c)"), HasSubstr("another buffer"));
  EXPECT_THAT(with("std.matmul(a=i, b=i, result=j)"), HasSubstr("float or double, not int"));
  EXPECT_THAT(with("std.transpose(values=a, result=i)"), HasSubstr("holds float, but 'result' holds int"));
  EXPECT_THAT(with("std.transpose(values=cube, result=c)"), HasSubstr("one or two dimensions"));
}

TEST(FftPass, TransformsEveryDimensionUnlessToldFewerAndFollowsAChangeOfSize) {
  const ScenePtr scene = sceneOf({"param int n = 2", "buffer float2 z[n, 2]", "buffer float2 plane[n, 2]",
                                  "buffer float2 rows[n, 2]", "run std.fft(values=z, result=plane)",
                                  "run std.fft(values=z, result=rows, dimensions=1, inverse=1)"});
  Player player;
  player.apply(controlsFor(scene));
  write<float>(player, "z", {1, 0, 2, 0, 3, 0, 5, 0});
  player.renderFrame();
  EXPECT_THAT(read<float>(player, "plane"), ElementsAre(11, 0, -3, 0, -5, 0, 1, 0));
  EXPECT_THAT(read<float>(player, "rows"), ElementsAre(1.5, 0, -0.5, 0, 4, 0, -1, 0));

  player.apply(controlsFor(scene, {{"n", "11"}}));
  std::vector<float> impulse(44);
  impulse[0] = impulse[1] = 1;
  write(player, "z", impulse);
  player.renderFrame();
  EXPECT_THAT(read<float>(player, "plane"), Each(FloatNear(1, 1e-5)));
}

TEST(FftPass, BuffersThatDoNotSuitAreRefusedWithTheCause) {
  const auto with = [](const std::string& pass) {
    return refusalOf({"buffer float2 z[4, 2]", "buffer float2 flat[8]", "buffer float x[8]", "run " + pass});
  };
  EXPECT_THAT(with("std.fft(values=x, result=x)"), HasSubstr("float2 or double2, but 'values' holds float"));
  EXPECT_THAT(with("std.fft(values=z, result=flat)"), HasSubstr("like 'values'"));
  EXPECT_THAT(with("std.fft(values=z, result=z, dimensions=3)"), HasSubstr("from 1 to 2"));
}

TEST(ClockPass, WritesRisingTimesAndRefusesAPlaceOutsideItsBuffer) {
  Player player;
  play(player, controlsFor(sceneOf(
                   {"buffer ulong t[3]", "run std.clock(result=t)", "run std.clock(result=t, at=2)"})));
  const auto times = read<std::uint64_t>(player, "t");
  EXPECT_GT(times[0], 0U);
  EXPECT_EQ(times[1], 0U);
  EXPECT_GT(times[2], times[0]);
  EXPECT_THAT(refusalOf({"buffer ulong t[3]", "run std.clock(result=t, at=3)"}), HasSubstr("'result' has 3"));
  EXPECT_THAT(refusalOf({"buffer int t[3]", "run std.peak(result=t)"}), HasSubstr("must hold float"));
}

}  // namespace matrix_passes
}  // namespace ks::test
