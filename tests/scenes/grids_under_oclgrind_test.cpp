#include <kernelscope/npy.h>

#include <cmath>

#include "base/text.h"
#include "grey_picture.h"

namespace ks::test {
namespace grids_under_oclgrind {

struct Case {
  std::string scene;
  std::string buffer;
  std::vector<std::string> settings;
};

void PrintTo(const Case& which, std::ostream* out) {
  *out << which.scene;
}

class UnderOclgrind : public ::testing::TestWithParam<Case> {};

// Oclgrind counts as a GPU, so it also compares the GPU's kernels with the CPU's.
TEST_P(UnderOclgrind, RunsCleanAndAgreesWithTheDevice) {
  if (run({"sh", "-c", "command -v oclgrind"}).code != 0) GTEST_SKIP() << "oclgrind is not installed";
  const Scratch scratch;
  Controls controls = controlsFor(GetParam().scene, {}, {19, 11});
  std::vector<std::string> settings = GetParam().settings;
  if (findNamed(controls.scene->spec.params, "picture"))
    settings.push_back("picture=" + savedIn(scratch, colorNoise({37, 11})));
  controls.sizeOverridesScene = true;
  controls.pointer = {glm::dvec2(7.5, 5.5), 1};
  const std::string dump = scratch.path("dump.npy");
  std::vector<std::string> command{
      "oclgrind",    "--data-races",   programPath(),
      "render",      GetParam().scene, "--size=19x11",
      "--mouse=7,5", "--frames=2",     "--dump=" + GetParam().buffer + "=" + dump};
  for (const std::string& setting : settings) {
    command.insert(command.end(), {"--set", setting});
    controls.set(setting.substr(0, setting.find('=')), setting.substr(setting.find('=') + 1));
  }
  const Outcome outcome = run(command, {"KS_DEVICE=Oclgrind"});
  ASSERT_EQ(outcome.code, 0) << outcome.err;
  EXPECT_EQ(outcome.err, "");

  Player player;
  play(player, controls, 2);
  const HostArray expected = player.readBuffer(GetParam().buffer);
  const HostArray simulated = readNpyAs(dump, expected.type, expected.shape);
  for (std::size_t i = 0; i < expected.scalarCount(); ++i)
    ASSERT_NEAR(simulated.scalar(i), expected.scalar(i), 1e-4) << i;
}

INSTANTIATE_TEST_SUITE_P(
    ImagesAndGrids, UnderOclgrind,
    ::testing::Values(Case{"blur", "result", {"sigma=1"}}, Case{"sobel", "result"},
                      Case{"desaturate", "result"}, Case{"threshold", "result"},
                      Case{"denoise", "result", {"sigma=1"}},
                      Case{"deconvolve", "result", {"sigma=1", "iterations=2"}},
                      Case{"cartoon", "after_outline"},
                      Case{"segment", "mask", {"seeds=3,3;36,10", "multiplier=1.2", "replay=true"}},
                      Case{"life", "cells", {"side=37", "warmup=1", "steps=2"}},
                      Case{"life-packed", "cells", {"side=83", "warmup=1", "steps=9"}},
                      Case{"reaction", "chemicals", {"side=21", "warmup=1", "steps=2"}}),
    [](const auto& one) { return one.param.scene == "life-packed" ? "packed" : one.param.scene; });

}  // namespace grids_under_oclgrind
}  // namespace ks::test
