#include <nlohmann/json.hpp>

#include "support/support.h"

namespace ks::test {
namespace {

// Even a slow device draws this in a thousand seconds.
TEST(TargetFps, IsOffUnlessGivenAndWhatItChoosesGoesIntoThePicture) {
  const Scratch scratch;
  const std::string scene = scratch.write("a.cl", R"(//@ param int n = 4096 cpu=16 fit=2
//@ param int kept = 4096 cpu=16 fit
kernel void k(global float4* screen, int n, int kept) { *screen = n + kept; })");
  const auto fitted = [&](const std::string& option) {
    const Outcome outcome = kernelscope(
        {"render", scene, "--size=1x1", "--set=kept=5", "--json", option, "-o", scratch.path("a.png")});
    return nlohmann::json::parse(outcome.out).value("fitted", nlohmann::json());
  };
  EXPECT_TRUE(fitted("--seed=1").is_null());
  EXPECT_TRUE(fitted("--target-fps=0").is_null());
  EXPECT_EQ(fitted("--target-fps=0.001"), nlohmann::json({{"n", "4096"}}));
  EXPECT_EQ(openInput(scratch.path("a.png")).parameters, (Settings{{"kept", "5"}, {"n", "4096"}}));
}

}  // namespace
}  // namespace ks::test
