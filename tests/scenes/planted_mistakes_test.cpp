#include <algorithm>

#include "support/support.h"

namespace ks::test {
namespace planted_mistakes {

TEST(ShippedScenes, EachHasATinyCaseAndALineThatCanFail) {
  for (const std::string& name : shippedSceneNames()) {
    const CheckSpec checks = loadScene(name)->spec.checks;
    const auto canFail = [](const BufferCheck& line) { return line.kind != BufferCheck::Kind::Repeats; };
    EXPECT_TRUE(std::ranges::any_of(checks.cases, &CheckCase::sanitized)) << name;
    EXPECT_TRUE(std::ranges::any_of(checks.buffers, canFail)) << name;
  }
}

TEST(ShippedScenes, AreNotFailedForNoiseSparsePointsOrAFlatPictureAtAnotherSize) {
  for (const auto& [scene, size] :
       {std::pair{"flame", "160x90"}, {"buddhabrot", "160x90"}, {"particles", "320x200"}, {"sobel", "1x1"}}) {
    const Outcome outcome = kernelscope({"check", scene, "--size", size});
    EXPECT_EQ(outcome.code, 0) << outcome.err;
  }
}

struct Mistake {
  std::string scene;
  std::string right;
  std::string wrong;
  std::string buffer;  // where it shows
};

void PrintTo(const Mistake& mistake, std::ostream* out) {
  *out << mistake.scene;
}

class APlantedMistake : public ::testing::TestWithParam<Mistake> {};

TEST_P(APlantedMistake, FailsTheCheckOfAUsersCopy) {
  const Mistake& mistake = GetParam();
  std::string text = loadScene(mistake.scene)->file().text;
  const std::size_t place = text.find(mistake.right);
  ASSERT_NE(place, std::string::npos);
  text.replace(place, mistake.right.size(), mistake.wrong);

  const Scratch scratch;
  const Outcome outcome = kernelscope({"check", scratch.write("copy.cl", text)});
  EXPECT_EQ(outcome.code, 1);
  EXPECT_THAT(outcome.err, HasSubstr("wrong value: after frame 2, " + mistake.buffer + "["));
}

// At an edge only, under one setting only, and in the statistics.
INSTANTIATE_TEST_SUITE_P(Scenes, APlantedMistake,
                         ::testing::Values(Mistake{"life", "y + 1 : 0", "y + 1 : y", "cells"},
                                           Mistake{"sobel", "2 : 10;", "2 : 9;", "result"},
                                           Mistake{"buddhabrot", "time < shortest", "time <= shortest",
                                                   "mismatch"}),
                         [](const auto& one) { return one.param.scene; });

}  // namespace planted_mistakes
}  // namespace ks::test
