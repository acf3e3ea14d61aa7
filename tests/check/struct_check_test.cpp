#include <kernelscope/npy.h>

#include "check/checked_scenes.h"
#include "check/test_cases.h"

namespace ks::test {
namespace {

TEST(StructBuffers, AreLoadedComparedAndSearchedForNanFieldByField) {
  const Scratch scratch;
  const ScenePtr scene = loadScene(scratch.write("a.cl", R"(//@ param float error = 0
    //@ param int slip = 0
    //@ buffer Cell cells[3]
    //@ check cells against=self(error=0, slip=0) frames=1
    typedef struct { char kind; float heat; } Cell;
    kernel void warm(global Cell* cells, float error, int slip) {
      cells[get_global_id(0)].heat = sqrt(cells[get_global_id(0)].heat + error);
      cells[get_global_id(0)].kind += slip;
    })"));
  HostArray start = HostArray::zeros({Scalar::Int}, {2, 3});
  for (std::size_t i = 0; i < start.scalarCount(); ++i) start.setScalar(i, 4);
  writeNpy(scratch.path("start.npy"), start);
  const auto check = [&](const Settings& settings) {
    CheckOptions options = optionsWith(settings);
    options.loads["cells"] = scratch.path("start.npy");
    return checkScene(scene, testDevice().index, options).explanation();
  };
  EXPECT_EQ(check({{"error", "1e-5"}}), "");
  EXPECT_THAT(check({{"slip", "1"}}), HasSubstr("cells[0] is (kind=5, heat=2)"));
  EXPECT_THAT(check({{"error", "-9"}}), HasSubstr("cells[0] is NaN"));
}

TEST(SmallRuns, KeepASizeThatAFileFixes) {
  const Scratch scratch;
  writeNpy(scratch.path("a.npy"), HostArray::zeros({Scalar::Float}, {128, 128}));
  const ScenePtr scene =
      loadScene(scratch.write("a.cl", "//@ param int n = 128\n//@ buffer float a[n, n] from=npy(\"a.npy\")"));
  EXPECT_EQ(planTestCases(scene, {}, CaseBudget::ForCosts).at(0).configuration.layouts.at("a").shape,
            (Shape{128, 128}));
}

}  // namespace
}  // namespace ks::test
