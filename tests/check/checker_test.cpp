#include <kernelscope/npy.h>

#include "check/checked_scenes.h"
#include "check/scene_check.h"

namespace ks::test {
namespace checker {

using Kind = Finding::Kind;
using Status = Verdict::Status;
using ::testing::Contains;

Verdict check(const std::string& checks, const std::string& fault = "none") {
  return checkScene(sceneFrom(faultyScene(checks)), testDevice().index, optionsWith({{"fault", fault}}));
}

void expectOnly(const Verdict& verdict, Kind kind, const std::string& words) {
  ASSERT_EQ(verdict.findings.size(), 1U) << verdict.explanation();
  EXPECT_STREQ(kindName(verdict.findings[0].kind), kindName(kind));
  EXPECT_THAT(verdict.explanation(), HasSubstr(words));
}

TEST(Check, EachPlantedFaultHasItsOwnMessageAtItsKernel) {
  EXPECT_EQ(check("").status(), Status::Passed);
  expectOnly(check("", "nan"), Kind::NotANumber,
             "test.cl:4:13: error: level[70] is NaN in frame 2, from work-item 70 of 'flow'");
  expectOnly(check("", "past"), Kind::OutOfBounds,
             "'flow' writes past the end of 'level', to element 101 of 101");
  expectOnly(check("", "before"), Kind::OutOfBounds, "before the start of 'level', to element -1");
  expectOnly(check("", "read"), Kind::NotANumber, "a read outside a buffer");
  expectOnly(check("", "crash"), Kind::Crash, "test.cl:4:13: error: 'flow' crashed");

  const Verdict wrong = check("//@ check level against=self(fault=none)", "wrong");
  expectOnly(wrong, Kind::WrongValue, "after frame 2, level[70] is 73, but the run with fault=none has 72");
  EXPECT_THAT(wrong.explanation(), HasSubstr("work-item 70 of 'flow'; 1 of 101 elements differs"));
  const DifferenceImages& images = wrong.findings.at(0).images.value();
  EXPECT_NE(images.expected, images.actual);

  CheckOptions impatient = optionsWith({{"fault", "loop"}});
  impatient.seconds = 1;
  expectOnly(checkScene(sceneFrom(faultyScene()), testDevice().index, impatient), Kind::Timeout,
             "'flow' did not finish in 1 s");
}

TEST(Check, AnEndlessLoopOfBriefPassesIsStoppedToo) {
  const ScenePtr scene = sceneFrom(R"(//@ buffer int more[1]
    //@ repeat 2000000000 while=more
    //@ run go
    //@ end
    kernel void go(global int* more) { *more = 1; })");
  CheckOptions impatient = optionsWith();
  impatient.seconds = 0.5;
  expectOnly(checkScene(scene, testDevice().index, impatient), Kind::Timeout, "did not finish");
}

TEST(Check, LinesHoldOrFailByTheirLaw) {
  const std::string conserved = "//@ check level conserved frames=5 tolerance=1e-6\n";
  EXPECT_THAT(check(conserved).verified, Contains("'level' is conserved"));
  expectOnly(check(conserved, "wrong"), Kind::WrongValue,
             "its sum is 5151 after frame 1, but 5152 after frame 5");

  EXPECT_EQ(check("//@ check level range=1..101").status(), Status::Passed);
  expectOnly(check("//@ check level range=1..50 frames=0"), Kind::WrongValue,
             "level[50] is 51, outside 1..50");

  const std::string twin = "//@ check level against=self(fault=none) ";
  EXPECT_EQ(check(twin + "frames=1", "wrong").status(), Status::Passed);
  EXPECT_EQ(check(twin + "tolerance=0.02", "wrong").status(), Status::Passed);
  EXPECT_EQ(check(twin + "tolerance=0.01", "wrong").status(), Status::Failed);
  EXPECT_EQ(check(twin + "outliers=0.01", "wrong").status(), Status::Passed);
  EXPECT_EQ(check(twin + "outliers=0.01 frames=3", "wrong").status(), Status::Failed);
}

TEST(Check, AWrongPictureOfPointsIsLaidAtTheLineThatShowsThem) {
  const ScenePtr scene = sceneFrom(R"(//@ param float light = 0.001
    //@ buffer float2 pos[1]
    //@ view plane center=0,0 height=2
    //@ show points pos brightness=light
    //@ check screen against=self(light=0)
    kernel void place(global float2* pos) { *pos = 0; })");
  const Verdict verdict = checkScene(scene, testDevice().index, optionsWith());
  expectOnly(verdict, Kind::WrongValue, "It comes from 'show points'");
  EXPECT_EQ(verdict.findings.at(0).diagnostic.location.line, 4);
}

TEST(Check, ABoundIsRoundedAsTheBufferIs) {
  const ScenePtr scene = sceneFrom(R"(//@ check screen range=0.1..0.1
    kernel void draw(global float4* screen, int2 resolution) {
      screen[get_global_id(1) * resolution.x + get_global_id(0)] = 0.1f;
    })");
  EXPECT_EQ(checkScene(scene, testDevice().index, optionsWith()).explanation(), "");
}

TEST(Check, ALineThatCannotFailIsNoPass) {
  EXPECT_EQ(check("//@ check level against=self(fault=none)").status(), Status::Skipped);
  EXPECT_THAT(refusal([] { sceneFrom(faultyScene("//@ check level against=level")); }),
              HasSubstr("with itself"));
  const Scratch scratch;
  const ScenePtr scene = loadScene(scratch.write("a.cl", faultyScene("//@ check level against=\"./a.cl\"")));
  expectOnly(checkScene(scene, testDevice().index, optionsWith()), Kind::BadInput, "with itself");
}

TEST(Check, CommonCompileErrorsSayWhatToDo) {
  const ScenePtr scene =
      sceneFrom("kernel void k(global int* a, float x) { atomic_inc(a[0]); x = max(x, 0); }");
  EXPECT_THAT(checkScene(scene, testDevice().index, optionsWith()).explanation(),
              AllOf(HasSubstr("'atomic_inc'; it takes the address"), HasSubstr("'max' is ambiguous; give")));
}

TEST(Check, EveryCaseIsRunAndTheFailingOneIsNamed) {
  const std::string cases = "//@ check with count=5\n//@ check with count=71 seed=9\n";
  EXPECT_THAT(check(cases).verified[0], HasSubstr("in 2 runs"));
  expectOnly(check(cases, "past"), Kind::OutOfBounds, "[with count=71 fault=past resolution=97x55 seed=9]");
}

TEST(Check, AReferenceWithNoSetupStartsFromOursAndAMeasureSeesTheEnd) {
  const Scratch scratch;
  const std::string buffers =
      "//@ param int count = 1\n//@ buffer float level[count] pingpong\n"
      "//@ buffer float excess[1]\n";
  const std::string kernels = R"(
    kernel void plain(global const float* level, global float* level_next, int count) {
      int i = get_global_id(0);
      level_next[i] = (level[i] + level[i == count - 1 ? 0 : i + 1]) / 2;
    }
    kernel void measure(global const float* level, global float* excess, int count) {
      *excess = -count * (count + 1) / 2;
      for (int i = 0; i < count; ++i) *excess += level[i];
    })";
  scratch.write("plain.cl", kernels + "\n" + buffers + "//@ run plain\n");
  scratch.write("measure.cl", kernels + "\n" + buffers + "//@ run measure\n");
  const ScenePtr scene = loadScene(scratch.write("a.cl", faultyScene(R"(//@ check level against="plain.cl"
      //@ check excess by="measure.cl" range=0..0)")));
  EXPECT_EQ(checkScene(scene, testDevice().index, optionsWith()).explanation(), "");
  EXPECT_THAT(checkScene(scene, testDevice().index, optionsWith({{"fault", "wrong"}})).explanation(),
              AllOf(HasSubstr("but plain.cl has 72"), HasSubstr("excess[0] is 1, outside 0..0")));

  scratch.write("plain.cl", kFaultyKernels);  // it borrows the declarations, and so the fault
  EXPECT_THAT(checkScene(scene, testDevice().index, optionsWith({{"fault", "wrong"}})).verified,
              Contains("'level' matches plain.cl"));
  scratch.write("plain.cl", kFaultyKernels + "nonsense\n" + kFaultyDeclarations);
  EXPECT_EQ(checkScene(scene, testDevice().index, optionsWith()).findings.at(0).kind, Kind::Reference);
  fs::remove(scratch.path("plain.cl"));
  expectOnly(checkScene(scene, testDevice().index, optionsWith()), Kind::BadInput, "cannot find 'plain.cl'");
}

TEST(Check, AnotherFilesDeclarationsOverruleTheCodesOwn) {
  const SourceFile code{"answer.cl", kFaultyKernels + "//@ nonsense\n"};
  const SourceFile lesson{"lesson.cl", kFaultyDeclarations + "//@ check with fault=nan\n"};
  expectOnly(checkScene(makeScene(code, lesson), testDevice().index, optionsWith()), Kind::NotANumber,
             "answer.cl:4");
}

TEST(Check, WhatDoesNotRepeatFailsUnlessItIsSaidToVary) {
  const std::string text = faultyScene("//@ buffer ulong clock[1]\n//@ run std.clock(result=clock, at=0)\n");
  expectOnly(checkScene(sceneFrom(text), testDevice().index, optionsWith()), Kind::Unrepeatable,
             "clock[0] was");
  EXPECT_EQ(
      checkScene(sceneFrom(text + "//@ check clock varies"), testDevice().index, optionsWith()).explanation(),
      "");
}

TEST(Check, AHeldPointerRepeats) {
  const ScenePtr scene = sceneFrom(R"(//@ check with mouse=3,4 resolution=1x1
    kernel void draw(global float4* screen, float2 mouse_before) { screen[0].xy += mouse_before; })");
  EXPECT_EQ(checkScene(scene, testDevice().index, optionsWith()).explanation(), "");
}

TEST(Check, SpeedIsReportedAndNeverFails) {
  EXPECT_GT(check("//@ check time against=self(count=5)").speedRatio.value_or(0), 0);
  const Verdict crashing = check("//@ check time against=self(fault=crash)");
  EXPECT_EQ(crashing.status(), Status::Passed);
  EXPECT_FALSE(crashing.speedRatio);
}

TEST(Check, AStoppedCheckIsASkip) {
  const std::stop_source source;
  source.request_stop();
  CheckOptions options = optionsWith();
  options.stop = source.get_token();
  EXPECT_EQ(checkScene(sceneFrom(faultyScene()), testDevice().index, options).status(), Status::Skipped);
}

TEST(Check, LargeScenesAreHalvedUnlessTheUserSetThem) {
  const ScenePtr scene = sceneFrom(R"(//@ param int n = 16777216 range=16..16777216
    //@ param int side = 512 choices=16,100,512
    //@ param int steps = 40
    //@ buffer float a[n]
    //@ buffer float b[len(a), 1]
    //@ buffer float grid[side, side]
    //@ repeat steps
    //@ end)");
  const auto described = [&](const Settings& settings, CaseBudget budgetKind) {
    return planTestCases(scene, optionsWith(settings), budgetKind).at(0).description;
  };
  EXPECT_EQ(described({}, CaseBudget::ForDevice), "n=1048576 resolution=97x55 seed=1");
  EXPECT_EQ(described({}, CaseBudget::ForOclgrind), "n=512 side=16 steps=2 resolution=33x19 seed=1");
  EXPECT_THAT(described({{"n", "5000"}}, CaseBudget::ForOclgrind), HasSubstr("n=5000 "));
}

TEST(Check, WhatSizesALoadedBufferIsNotHalved) {
  const Scratch scratch;
  CheckOptions options = optionsWith();
  options.loads["b"] = scratch.path("b.npy");
  writeNpy(options.loads["b"], HostArray::zeros({Scalar::Float}, {4000}));
  const ScenePtr scene =
      sceneFrom("//@ param int n = 4000\n//@ buffer float a[n]\n//@ buffer float b[len(a)]");
  EXPECT_EQ(planTestCases(scene, options, CaseBudget::ForOclgrind).at(0).configuration.layouts.at("a").shape,
            Shape{4000});
}

TEST(Check, BadLinesAreRefusedAtTheirPlace) {
  const auto refused = [](const std::string& line) { return refusal([&] { sceneFrom(faultyScene(line)); }); };
  EXPECT_THAT(refused("//@ check levl"),
              AllOf(HasSubstr("test.cl:21:11"), HasSubstr("did you mean 'level'")));
  EXPECT_THAT(refused("//@ check level tolerence=1"), HasSubstr("did you mean 'tolerance='"));
  EXPECT_THAT(refused("//@ check level tolerance=0,5"), HasSubstr("tolerance"));
  EXPECT_THAT(refused("//@ check level against=screen"), HasSubstr("different types"));
  EXPECT_THAT(refused("//@ check level against=self()"), HasSubstr("self(NAME=VALUE)"));
  EXPECT_THAT(refused("//@ check level conserved range=0..1"), HasSubstr("a line of their own"));
  EXPECT_THAT(refused("//@ check level by=\"x.cl\""), HasSubstr("needs 'range='"));
  EXPECT_THAT(refused("//@ check with count=0"), HasSubstr("count"));
  EXPECT_THAT(refused("//@ check with resolution=5"), HasSubstr("WIDTHxHEIGHT"));
  EXPECT_THAT(refused("//@ check time"), HasSubstr("needs against="));
  EXPECT_EQ(refused("//@ CHECK level Tolerance = 0.5\r\n//@ check With seed=2 Sanitize"), "");
}

TEST(Comparison, TellsApartWhatADoubleCannotAndNeverExcusesNan) {
  HostArray expected = HostArray::zeros({Scalar::ULong}, {2});
  expected.as<std::uint64_t>()[1] = 1ULL << 60;
  HostArray actual = expected;
  ++actual.as<std::uint64_t>()[1];
  EXPECT_EQ(compare(expected, actual, {}).value().first, 1);
  EXPECT_EQ(describeValue(actual, 1), "1152921504606846977");

  const HostArray zero = HostArray::zeros({Scalar::Float, 2}, {1});
  for (const float wild : {NAN, INFINITY}) {
    HostArray broken = zero;
    broken.as<float>()[1] = wild;
    EXPECT_EQ(compare(zero, broken, {1e30}).value().lane, 1);
    EXPECT_TRUE(compare(broken, zero, {1e30}));
  }
}

TEST(Comparison, NamesTheWorkItemOrTheWorkGroup) {
  EXPECT_EQ(describeAuthor({"k", {}, {20, 10}, {8, 4}}, {20, 10}, 5 * 20 + 9),
            "work-item (9, 5) of 'k' (local id (1, 1) in work-group (1, 1))");
  EXPECT_EQ(describeAuthor({"k", {}, {100}, {16}}, {7}, 6), "work-group 6 of 'k'");
  EXPECT_EQ(describeAuthor({"k", {}, {100}, {}}, {7}, 6), "'k'");
}

}  // namespace checker
}  // namespace ks::test
