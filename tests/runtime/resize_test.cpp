#include "runtime/resample.h"
#include "support/support.h"

namespace ks::test {
namespace resize {

// `heat` and `dye` are state; `column` is a table that only the setup writes.
constexpr const char* kFields = R"(
//@ buffer float2 heat[width, height] pingpong
//@ buffer image dye[width / 2, height]
//@ buffer float column[width, height]
//@ buffer int ticks[1]
//@ setup start over=width,height
//@ run advance over=width,height
kernel void start(global float2* heat, global float* column, global int* ticks, int2 resolution) {
  const int i = get_global_id(1) * resolution.x + get_global_id(0);
  heat[i] = (float2)((get_global_id(0) + 0.5f) / resolution.x, 0);
  column[i] = get_global_id(0);
  if (i == 0) *ticks = 100;
}
kernel void advance(global float2* heat_next, global const float2* heat, write_only image2d_t dye,
                    global int* ticks, int2 resolution) {
  const int2 at = (int2)(get_global_id(0), get_global_id(1));
  const int i = at.y * resolution.x + at.x;
  heat_next[i] = heat[i] + (float2)(0, 1);
  if (at.x < resolution.x / 2) write_imagef(dye, at, heat_next[i].y);
  if (i == 0) ++*ticks;
})";

TEST(Resize, KeepsTheSimulationAndRebuildsWhatOnlyTheSetupWrites) {
  Player player;
  Controls controls = controlsFor(sceneFrom(kFields), {}, {20, 6});
  play(player, controls, 3);
  controls.size = {50, 4};
  player.apply(controls);

  EXPECT_EQ(player.framesRun(), 3);
  EXPECT_THAT(read<int>(player, "ticks"), ElementsAre(103));
  EXPECT_EQ(read<float>(player, "dye"), std::vector<float>(4 * 25 * 4, 3));
  const auto heat = read<glm::vec2>(player, "heat");
  const auto column = read<float>(player, "column");
  for (int x = 1; x < 49; ++x) {
    EXPECT_NEAR(heat.at(100 + x).x, (x + 0.5) / 50, 1e-6);  // a ramp stays that ramp
    EXPECT_EQ(heat.at(100 + x).y, 3);
    EXPECT_EQ(column.at(100 + x), x);
  }

  ++controls.restarts;
  controls.size = {20, 6};
  player.apply(controls);
  EXPECT_EQ(player.framesRun(), 0);
  EXPECT_EQ(read<glm::vec2>(player, "heat").at(0).y, 0);
}

TEST(Resize, KeepsWhatThePointerPaintedOnAStillScene) {
  Controls controls = controlsFor(sceneFrom(R"(
    //@ buffer float ink[width, height]
    //@ run paint cached
    kernel void paint(global float* ink, global float4* screen, int2 resolution, int mouse_down) {
      const int i = get_global_id(1) * resolution.x + get_global_id(0);
      if (mouse_down) screen[i] = ink[i] = 7;
    })"),
                                  {}, {4, 4});
  controls.pointer.buttons = 1;
  Player player;
  play(player, controls);
  controls.pointer.buttons = 0;
  controls.size = {3, 5};
  play(player, controls);
  EXPECT_EQ(read<float>(player, "ink"), std::vector<float>(15, 7));
  EXPECT_EQ(read<float>(player, "screen"), std::vector<float>(4 * 15, 7));
}

TEST(Resize, HalvingAveragesAndIntegersAreLeftOut) {
  HostArray field = HostArray::zeros({Scalar::Double}, {4, 1});
  std::ranges::copy(std::array{1.0, 3.0, 10.0, 20.0}, field.as<double>().begin());
  HostArray half = resampleField(field, {2, 1});
  EXPECT_THAT(half.as<double>(), ElementsAre(2, 15));
  EXPECT_FALSE(canResample({Scalar::UInt}, {4, 4}));
}

}  // namespace resize
}  // namespace ks::test
