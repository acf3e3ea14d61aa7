#include "deep_zoom/navigation.h"
#include "support/support.h"

namespace ks::test {
namespace navigation {

constexpr Size kCanvas{64, 48};

View planeAt(double x, double y, double height) {
  return {.kind = ViewKind::Plane, .deep = true, .centerX = x, .centerY = y, .height = height};
}

TEST(FindMinibrot, FindsTheNucleusOfPeriodThreeAndFramesIt) {
  const auto found = findMinibrot(planeAt(-1.74, 0.01, 0.4), kCanvas, {}, {});
  ASSERT_TRUE(found);
  // The real root of c^3 + 2c^2 + c + 1.
  const BigReal& c = found->centerX;
  EXPECT_NEAR((((c + 2) * c + 1) * c + 1).toDouble(), 0, 1e-25);
  EXPECT_NEAR(found->centerY.toDouble(), 0, 1e-25);
  EXPECT_NEAR(found->height.toDouble(), 0.09, 0.02);
}

TEST(FindMinibrot, GoesOnToASmallerOneFromAMinibrotOrTheWholeSet) {
  View view = planeAt(-0.65, 0, 2.5);
  for (int jump = 0; jump < 3; ++jump) {
    const auto found = findMinibrot(view, kCanvas, {}, {});
    ASSERT_TRUE(found);
    EXPECT_LT(found->height.toDouble(), view.height.toDouble() / 2);
    view = *found;
  }
}

TEST(FindMinibrot, FindsNothingFarFromTheSetInAJuliaSetOrOnceStopped) {
  EXPECT_FALSE(findMinibrot(planeAt(3, 3, 0.1), kCanvas, {}, {}));
  EXPECT_FALSE(
      findMinibrot(planeAt(-1.74, 0, 0.4), kCanvas, {{"julia", {{1}}}, {"julia_point", {{0, 1}}}}, {}));
  std::stop_source stop;
  stop.request_stop();
  EXPECT_FALSE(findMinibrot(planeAt(-1.74, 0, 0.4), kCanvas, {}, stop.get_token()));
}

double heightAfterFlying(const HostArray& escape) {
  View view = planeAt(0, 0, 1e-3);
  Autopilot pilot;
  pilot.look(escape, view);
  for (int frame = 0; frame < 1000; ++frame) pilot.fly(view, kCanvas, 1 / 60.0);
  return view.height.toDouble();
}

TEST(Autopilot, BacksOutOfAFlatPictureAndDoesNotOutrunABusyOne) {
  HostArray escape = HostArray::zeros({Scalar::UInt, 1}, {kCanvas.width, kCanvas.height});
  EXPECT_GT(heightAfterFlying(escape), 2e-3);
  std::uint32_t index = 0;
  for (std::uint32_t& count : escape.as<std::uint32_t>()) count = 10 + index++ % 7;
  EXPECT_NEAR(heightAfterFlying(escape), 1e-3 / 4, 1e-4);
}

}  // namespace navigation
}  // namespace ks::test
