#include <kernelscope/npy.h>

#include <nlohmann/json.hpp>
#include <numeric>

#include "base/text.h"
#include "support/support.h"

namespace ks::test {
namespace on_llvmpipe {

class OnLlvmpipe : public ::testing::Test {
 protected:
  void SetUp() override {
    if (kernelscope({"devices"}, environment_).out.find("llvmpipe") == std::string::npos)
      GTEST_SKIP() << "rusticl is not installed";
  }

  Outcome render(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), {"render", "--device=rusticl", "--size=32x18"});
    return kernelscope(arguments, environment_);
  }

  const std::vector<std::string> environment_{"RUSTICL_ENABLE=llvmpipe"};
  const Scratch scratch_;
};

// The kernel for CPUs would loop 150,000 times, and the one for GPUs has groups of 256.
TEST_F(OnLlvmpipe, NoParticleIsLostToTheLimitOnLoops) {
  const Settings settings{{"count", "300000"}, {"warmup", "60"}, {"lifetime", "1"}};
  std::vector<std::string> arguments{"attractor", "--dump=screen=" + scratch_.path("screen.npy")};
  for (const auto& [name, value] : settings) arguments.push_back(fmt::format("--set={}={}", name, value));
  const Outcome outcome = render(arguments);
  ASSERT_EQ(outcome.code, 0) << outcome.err;

  Player player;
  play(player, controlsFor("attractor", settings, {32, 18}));
  const HostArray expected = player.readBuffer("screen");
  const auto light = [](const HostArray& screen) {
    return std::accumulate(screen.as<float>().begin(), screen.as<float>().end(),
                           -32.0 * 18);  // less the alphas
  };
  const double found = light(readNpyAs(scratch_.path("screen.npy"), expected.type, expected.shape));
  EXPECT_NEAR(found / light(expected), 1, 0.01);
}

TEST_F(OnLlvmpipe, PassesAreTimedThoughEveryEventLastsOneNanosecond) {
  const Outcome outcome = render({"mandelbrot-textbook", "--json", "-o", scratch_.path("a.png")});
  ASSERT_EQ(outcome.code, 0) << outcome.err;
  EXPECT_GT(nlohmann::json::parse(outcome.out)["passes"][0]["ms"].get<double>(), 1e-4);
}

}  // namespace on_llvmpipe
}  // namespace ks::test
