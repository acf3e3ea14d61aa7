// What declarations say about work-items and devices.

#include <random>

#include "opencl/kernel_style.h"
#include "opencl/launch_plan.h"
#include "runtime/snapshot.h"
#include "support/support.h"

namespace ks::test {
namespace {

// Each work-item counts its visits.
std::vector<int> visitsUnder(Player& player, const std::string& declarations) {
  play(player, controlsFor(sceneFrom("//@ buffer int visits[5, 37]\n" + declarations + R"(
kernel void visit(global int* visits) {
  if (get_global_id(0) < 5 && get_global_id(1) < 37) ++visits[get_global_id(1) * 5 + get_global_id(0)];
})")));
  return read<int>(player, "visits");
}

TEST(Launches, EachDividesTheRangeAndRoundsUp) {
  Player player;
  const std::vector<int> visits = visitsUnder(player, "//@ run visit each=2,8");
  for (int i = 0; i < 5 * 37; ++i) EXPECT_EQ(visits[i], i % 5 < 3 && i / 5 < 5) << i;
  for (const std::string each : {"0", "1,1,1"}) {
    Player refusing;
    EXPECT_THAT(refusal([&] { visitsUnder(refusing, "//@ run visit each=" + each); }),
                HasSubstr("cannot take"));
  }
}

TEST(Launches, ACostlyOneIsSplitAndEachWorkItemStillRunsOnce) {
  for (const std::string group : {"", " group=4,2"}) {
    const auto launchesAt = [&](const std::string& cost) {
      Player player;
      EXPECT_THAT(visitsUnder(player, fmt::format("//@ run visit cost={}{}", cost, group)),
                  ::testing::Each(1));
      return std::ranges::count(player.lastFrame().spans, "visit", &Span::name);
    };
    EXPECT_LE(launchesAt("1000"), 4);
    EXPECT_GE(launchesAt("1000000000"), 19);
  }
}

TEST(Launches, NoPartIsOverTheLimitUnlessItIsOneGroupAndTheyCoverTheRangeOnce) {
  std::mt19937 random(3);
  const auto upTo = [&](int most) { return 1 + static_cast<std::int64_t>(random() % most); };
  for (int trial = 0; trial < 200; ++trial) {
    const Shape group{upTo(4), upTo(3)};
    const Launch whole{{upTo(5), upTo(5)}, {group[0] * upTo(9), group[1] * upTo(9)}, group};
    const std::int64_t most = upTo(300);
    std::set<std::pair<int, int>> visited;
    for (const Launch& part : splitLongLaunch({whole}, 1, most)) {
      EXPECT_LE(elementCount(part.global), std::max(most, elementCount(group)));
      EXPECT_EQ(part.global[0] % group[0] + part.global[1] % group[1], 0);
      for (int i = 0; i < elementCount(part.global); ++i)
        ASSERT_TRUE(
            visited.emplace(part.offset[0] + i % part.global[0], part.offset[1] + i / part.global[0]).second);
    }
    EXPECT_EQ(std::ssize(visited), elementCount(whole.global));
    EXPECT_EQ(visited.rbegin()->second + 1, whole.offset[1] + whole.global[1]);
  }
}

TEST(Launches, WhenAddsItsConditionsToThePassesInside) {
  Player player;
  EXPECT_THAT(visitsUnder(player, R"(//@ param bool yes = true
//@ param bool no = false
//@ when yes
//@   repeat 3
//@     when !no
//@       run visit
//@       run visit if=no
//@     end
//@   end
//@   when no
//@     run visit if=yes
//@   end
//@   run visit
//@ end)"),
              ::testing::Each(4));
}

TEST(DeviceSizes, AreThoseOfTheKernelsAndScratchBuffersAreNoState) {
  Player player;
  play(player, controlsFor(sceneFrom(R"(//@ buffer int device[2]
//@ buffer int per_core[device.cores, min(7, device.width + 1, 9)] scratch
//@ run ask(lanes=device.lanes) over=1
#include "lanes.h"
kernel void ask(global int* device, int lanes) { device[0] = lanes, device[1] = LANES; })")));
  EXPECT_THAT(read<int>(player, "device"), ::testing::Each(lanesOf(testDevice())));
  EXPECT_THAT(player.layoutOf("per_core").shape,
              ElementsAre(usesCpuKernels(testDevice()) ? testDevice().computeUnits : 1, 3));
  EXPECT_THAT(player.snapshot(false).buffers, ElementsAre(::testing::Key("device")));
}

// The names that scenes of the first release took from the shipped headers.
TEST(ShippedHeaders, CompileTogetherAndKeepTheirReleasedNames) {
  Player player;
  play(player, controlsFor(sceneFrom(R"(//@ buffer float out[8]
//@ run fill each=device.lanes
#include "lanes.h"
#include "lesson_art.h"
#include "pixel_sums.h"
kernel void fill(global float* out) {
  const Uints index = (uint)get_global_id(0) * LANES + LANE_NUMBERS;
  const Floats whole = to_floats(to_ints(as_floats(as_uints(to_floatn(index)))));
  store_lanes(whole + to_floats(as_ints(to_uintn(whole))), out + get_global_id(0) * LANES);
})")));
  EXPECT_THAT(read<float>(player, "out"), ElementsAre(0, 2, 4, 6, 8, 10, 12, 14));
}

}  // namespace
}  // namespace ks::test
