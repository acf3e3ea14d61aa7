#include "formats/npz.h"
#include "support/support.h"

namespace ks::test {
namespace {

class EveryShippedScene : public ::testing::TestWithParam<std::string> {};

// As its first check sets it, whose programs other tests have compiled.
TEST_P(EveryShippedScene, GoesOnFromASnapshotByteForByte) {
  const Scratch scratch;
  const ScenePtr scene = loadScene(GetParam());
  std::vector<std::string> start{GetParam(), "--size=97x55"};
  for (const auto& [name, text] :
       scene->spec.checks.cases.empty() ? Settings() : scene->spec.checks.cases[0].settings) {
    const ParamSpec* param = findNamed(scene->spec.params, name);
    if (!param || param->type != ks::ParamType::File) start.push_back(fmt::format("--set={}={}", name, text));
  }
  const auto render = [&](std::vector<std::string> arguments, int frames, const std::string& name) {
    arguments.insert(arguments.begin(), "render");
    arguments.insert(arguments.end(), {fmt::format("--frames={}", frames), "--save-state",
                                       scratch.path(name + ".npz"), "-o", scratch.path(name + ".png")});
    const Outcome outcome = kernelscope(arguments);
    ASSERT_EQ(outcome.code, 0) << outcome.err;
  };
  render(start, 5, "five");
  render({scratch.path("five.npz")}, 5, "resumed");
  render(start, 10, "ten");
  if (GetParam() == "matmul") {  // it draws its own timings
    EXPECT_EQ(NpzReader(scratch.path("resumed.npz")).read("c_blocked").bytes,
              NpzReader(scratch.path("ten.npz")).read("c_blocked").bytes);
    return;
  }
  for (const std::string ending : {".npz", ".png"})
    EXPECT_TRUE(readFile(scratch.path("resumed" + ending)) == readFile(scratch.path("ten" + ending)))
        << ending;
}

TEST(Resuming, ASnapshotIsTheSameOnAnyNumberOfCoresAndOpensOnAnother) {
  const Scratch scratch;
  for (const std::string scene : {"attractor", "flame", "galaxy", "nbody"}) {
    const auto save = [&](const std::string& input, int frames, int cores) {
      std::string path = scratch.path(fmt::format("{}-{}-{}.npz", scene, frames, cores));
      const Outcome outcome =
          kernelscope({"render", input, "--device=cpu", "--size=97x55", "--set=count=3001",
                       fmt::format("--frames={}", frames), "--save-state", path},
                      {fmt::format("POCL_MAX_PTHREAD_COUNT={}", cores)});
      EXPECT_EQ(outcome.code, 0) << outcome.err;
      return path;
    };
    EXPECT_TRUE(readFile(save(save(scene, 1, 1), 2, 5)) == readFile(save(scene, 3, 3))) << scene;
  }
}

INSTANTIATE_TEST_SUITE_P(Resuming, EveryShippedScene, ::testing::ValuesIn(shippedSceneNames()),
                         [](const auto& named) {
                           std::string name = named.param;
                           std::ranges::replace(name, '-', '_');
                           return name;
                         });

}  // namespace
}  // namespace ks::test
