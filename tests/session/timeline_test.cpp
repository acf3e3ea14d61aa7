// Undoing, and the keys of the timeline.
#include "support/support.h"
#include "viewer/session/animator.h"
#include "viewer/session/undo_history.h"

namespace ks::test {
namespace timeline {

Choices seeded(std::uint32_t seed) {
  return {.seed = seed};
}

TEST(UndoHistory, ADragIsOneStepHoweverSlowAndSoIsASpinOfTheWheel) {
  UndoHistory history;
  history.note(seeded(0), false, 0);
  for (const std::uint32_t seed : {1, 2, 3}) history.note(seeded(seed), true, 5000.0 * seed);
  history.note(seeded(3), false, 15'010);
  for (const std::uint32_t seed : {4, 5, 6}) history.note(seeded(seed), false, 15'020.0 + seed);
  history.note(seeded(7), false, 20'000);

  for (const std::uint32_t seed : {6, 3, 0}) EXPECT_EQ(history.undo(), seeded(seed));
  EXPECT_FALSE(history.undo());
  EXPECT_EQ(history.redo(), seeded(3));
  history.absorb(seeded(8));
  history.note(seeded(8), false, 30'000);
  EXPECT_TRUE(history.canRedo());
  history.note(seeded(9), false, 30'001);
  EXPECT_FALSE(history.canRedo());
}

TEST(Animator, KeysAreAddedMovedEasedAndPlayedInALoop) {
  Controls controls =
      controlsFor(sceneFrom("//@ param float x = 0\nkernel void draw(global float4* screen) {}"));
  Animator animator;
  const auto valueAfter = [&](double seconds) {
    EXPECT_TRUE(animator.advance(seconds, controls));
    return parseNumber(controls.settings.at("x"));
  };
  animator.addKey("x", "0");
  animator.seek(5);
  animator.addKey("x", "7");
  animator.addKey("x", "8");
  EXPECT_EQ(animator.moveKey("x", 5, -1), 0.01);
  EXPECT_EQ(animator.moveKey("x", 0.01, 8), 8);
  animator.seek(2);
  EXPECT_EQ(valueAfter(0), 1.25);
  animator.easeKey("x", 8, Ease::Linear);
  EXPECT_EQ(valueAfter(0), 2);
  EXPECT_FALSE(animator.advance(1, controls));  // so a slider can be moved between keys

  animator.togglePlaying();
  EXPECT_EQ(valueAfter(7), 8);
  EXPECT_EQ(valueAfter(4), 3);
  animator.removeKey("x", 0);
  animator.removeKey("x", 8);
  EXPECT_FALSE(animator.hasKeys());
}

TEST(Animator, TheGoalOfADeepZoomStaysWhereItIsInThePicture) {
  Controls controls = controlsFor("mandelbrot", {{"view.center", "0,0"}, {"view.height", "4"}});
  Animator animator;
  animator.addCameraKey(controls.view);
  animator.seek(10);
  controls.set("view.center", "-1,0");
  controls.set("view.height", "1e-60");
  animator.addCameraKey(controls.view);
  EXPECT_THAT(animator.rows(), ElementsAre(kCameraRow));
  for (const double time : {1.0, 4.0, 7.0}) {
    animator.seek(time);
    animator.advance(0, controls);
    EXPECT_NEAR(((controls.view.centerX + BigReal(1.0)) / controls.view.height).toDouble(), 0.25, 1e-4);
  }
}

}  // namespace timeline
}  // namespace ks::test
