#include "check/checked_scenes.h"

namespace ks::test {
namespace lockstep {

// The logistic map doubles an error in each frame. `nudge` stands for another driver's rounding.
const std::string kLogisticMap = R"(//@ param float nudge = 1e-6
//@ param int bad_frame = 0
//@ param int bad_with_doubles = 0
//@ buffer float x[16]
//@ setup start
//@ run turn
//@ check x against=self(nudge=0, bad_frame=0)
kernel void start(global float* x) { x[get_global_id(0)] = 0.05f * get_global_id(0) + 0.07f; }
kernel void turn(global float* x, float nudge, int bad_frame, int bad_with_doubles, uint frame) {
  const int i = get_global_id(0);
  x[i] = 3.9f * x[i] * (1 - x[i]) - nudge;
  if (frame + 1 == bad_frame) x[i] *= 0.99f;
#ifdef KS_FP64
  x[i] -= 1e-6f;
  if (frame + 1 == bad_with_doubles) x[i] *= 0.99f;
#endif
})";

Verdict checkAfter40Frames(const Settings& settings) {
  CheckOptions options = optionsWith(settings);
  options.frames = 40;
  return checkScene(sceneFrom(kLogisticMap), testDevice().index, options);
}

TEST(Lockstep, ChaosIsNoMistakeButOneWrongFrameIs) {
  EXPECT_THAT(checkAfter40Frames({}).verified, ::testing::Contains(HasSubstr("a frame at a time")));
  for (const std::string frame : {"2", "3", "17", "40"}) {
    EXPECT_THAT(checkAfter40Frames({{"bad_frame", frame}}).explanation(),
                HasSubstr("wrong value: after frame " + frame + ","));
  }
}

TEST(Lockstep, DevicesAreComparedInTheSameWay) {
  const Scratch scratch;
  const std::string scene = scratch.write("map.cl", kLogisticMap);
  const auto compareDevices = [&](const std::string& frame) {
    return kernelscope(
        {"check", scene, "--device=all", "--size=2x2", "--frames=30", "--set=bad_with_doubles=" + frame},
        {"RUSTICL_ENABLE=llvmpipe"});
  };
  EXPECT_EQ(compareDevices("0").code, 0);
  EXPECT_THAT(compareDevices("17").err, HasSubstr("the devices differ: after frame 17,"));
}

}  // namespace lockstep
}  // namespace ks::test
