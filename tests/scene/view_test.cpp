#include "support/support.h"

namespace ks::test {
namespace {

constexpr Size kViewCanvas{200, 100};

TEST(View, PixelsMapToThePlaneWithYUp) {
  const View view{.kind = ViewKind::Plane, .centerX = 1, .centerY = 2, .height = 4};
  const glm::dvec2 corner = view.toScene({0.5, 0.5}, kViewCanvas);
  EXPECT_NEAR(corner.x, 1 - 99.5 * 0.04, 1e-12);
  EXPECT_NEAR(corner.y, 2 + 49.5 * 0.04, 1e-12);
}

TEST(View, TheClipMatrixUndoesThePixelMappingWhenTurnedAndFlipped) {
  const View view{
      .kind = ViewKind::Plane, .centerX = 1, .centerY = 2, .height = 4, .rotate = 35, .flip = true};
  const glm::vec4 clip = view.toClip(kViewCanvas) * glm::vec4(view.toScene({150, 25}, kViewCanvas), 0, 1);
  EXPECT_NEAR(clip.x, 0.5, 1e-5);
  EXPECT_NEAR(clip.y, 0.5, 1e-5);
}

TEST(View, AnOrbitLooksAtItsTargetWhichPanningCarriesAndASettingHoldsExactly) {
  View view{.kind = ViewKind::Orbit};
  view.set("target", "1,2,-3");
  const auto pixelOfTarget = [&] {
    const glm::vec4 clip = view.toClip(kViewCanvas) * glm::vec4(1, 2, -3, 1);
    return glm::vec2(100 + 100 * clip.x / clip.w, 50 - 50 * clip.y / clip.w);
  };
  view.drag({30, 10}, kViewCanvas);
  EXPECT_LT(glm::distance(pixelOfTarget(), {100, 50}), 1e-3);
  view.pan({20, -10}, kViewCanvas);
  EXPECT_LT(glm::distance(pixelOfTarget(), {120, 40}), 1e-3);
  View stored = view;
  stored.set("target", view.settings().at("target"));
  EXPECT_EQ(stored, view);
}

TEST(View, FlyingMovesTheEyeAlongItsSightAndLookingRoundLeavesItWhereItIs) {
  View view{.kind = ViewKind::Orbit};
  view.fly({0, 0, -1});
  EXPECT_LT(glm::length(view.eye()), 1e-6);
  view.look({40, 5}, kViewCanvas);
  EXPECT_LT(glm::length(view.eye()), 1e-6);
  EXPECT_LT(view.yaw, View().yaw);
}

TEST(View, ZoomingKeepsThePointUnderThePointerAndDraggingCarriesIt) {
  View view{.kind = ViewKind::Plane, .rotate = 20};
  const glm::dvec2 point = view.toScene({30, 80}, kViewCanvas);
  view.zoom(3, {30, 80}, kViewCanvas);
  view.drag({10, -5}, kViewCanvas);
  EXPECT_LT(glm::distance(view.toScene({40, 75}, kViewCanvas), point), 1e-12);
  EXPECT_NEAR(view.height.toDouble(), 2.0 / 3, 1e-12);
}

TEST(View, AnOrbitStopsAtItsClosestAndNarrowsTheLensUntilItZoomsOutAgain) {
  View view = sceneFrom("//@ view orbit distance=4 fov=40 yaw=0 closest=2")->spec.view;
  view.zoom(8, {}, kViewCanvas);
  EXPECT_EQ(view.distance, 2);
  EXPECT_EQ(view.fov, 10);
  view.drag({-10, 0}, kViewCanvas);
  EXPECT_EQ(view.yaw, 5);
  view.zoom(0.5, {}, kViewCanvas);
  EXPECT_EQ(view.distance, 2);
  view.zoom(0.25, {}, kViewCanvas);
  EXPECT_EQ(view.distance, 4);
  EXPECT_EQ(view.fov, 40);
  view.zoom(1e9, {}, kViewCanvas);
  EXPECT_EQ(refusal([&] { view.set("fov", view.settings().at("fov")); }), "");
}

TEST(View, CoordinatesKeepEveryDigitAndAnyExponent) {
  View view{.kind = ViewKind::Plane};
  const std::string center = "-0." + std::string(300, '7') + "1,0.25";
  view.set("center", center);
  view.set("height", "3.5e-1200");
  EXPECT_EQ(view.settings().at("center"), center);
  EXPECT_EQ(view.settings().at("height"), "3.5e-1200");
  EXPECT_THAT(refusal([&] { view.set("center", std::string(100'001, '1') + ",0"); }),
              HasSubstr("the limit is 100000"));
}

}  // namespace
}  // namespace ks::test
