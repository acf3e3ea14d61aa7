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

TEST(ShippedScenes, AreNotFailedForNoiseChaosOrAnAwkwardSize) {
  for (const std::vector<std::string>& command : {std::vector<std::string>{"check", "flame", "--size=160x90"},
                                                  {"check", "flame", "--seed=11"},
                                                  {"check", "buddhabrot", "--size=160x90"},
                                                  {"check", "buddhabrot", "--size=2x301", "--frames=0"},
                                                  {"check", "particles", "--size=320x200"},
                                                  {"check", "sobel", "segment", "--size=1x1"},
                                                  {"check", "nbody", "fluid", "--frames=30"}}) {
    const Outcome outcome = kernelscope(command);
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
  const Scratch scratch;
  const std::string copy = scratch.path("copy.cl");
  ASSERT_EQ(kernelscope({"new", copy, "--from", mistake.scene}).code, 0);
  std::string text = readFile(copy);
  const std::size_t place = text.find(mistake.right);
  ASSERT_NE(place, std::string::npos);
  text.replace(place, mistake.right.size(), mistake.wrong);

  writeFile(copy, text);
  const Outcome outcome = kernelscope({"check", copy});
  EXPECT_EQ(outcome.code, 1);
  EXPECT_THAT(outcome.err, HasSubstr("wrong value: after frame 2, " + mistake.buffer + "["));
}

// At an edge only, under one setting only, and in the statistics.
INSTANTIATE_TEST_SUITE_P(Scenes, APlantedMistake,
                         ::testing::Values(Mistake{"life", "y + 1 : 0", "y + 1 : y", "cells"},
                                           Mistake{"sobel", "2 : 10;", "2 : 9;", "result"},
                                           Mistake{"flame", "zoom = 0.5f /", "zoom = 0.53f /", "mismatch"},
                                           Mistake{"buddhabrot", "time < shortest", "time <= shortest",
                                                   "mismatch"}),
                         [](const auto& one) { return one.param.scene; });

}  // namespace planted_mistakes
}  // namespace ks::test
