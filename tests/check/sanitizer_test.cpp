#include "check/checked_scenes.h"

namespace ks::test {
namespace sanitizer {

// The body starts at line 5.
Verdict sanitize(const std::string& body, const std::string& count = "16777216") {
  return sanitizeScene(sceneFrom("//@ param int count = " + count + R"(
      //@ buffer int cells[count]
      //@ run work group=16
      kernel void work(global int* cells) { int i = get_global_id(0), l = get_local_id(0); local int tile[16];
)" + body + "}"),
                       optionsWith());
}

TEST(Sanitize, ASoundKernelOfAnySizePasses) {
  const Verdict verdict = sanitize("tile[l] = i; barrier(CLK_LOCAL_MEM_FENCE); cells[i] = tile[15 - l];");
  EXPECT_EQ(verdict.status(), Verdict::Status::Passed) << verdict.explanation();
  EXPECT_THAT(verdict.verified, ElementsAre(HasSubstr("count=512")));
}

TEST(Sanitize, OclgrindsOwnFaultsAreNotBlamedOnTheKernel) {
  EXPECT_EQ(sanitize("int2 at = clamp((int2)(i, i), 0, 511); cells[min(max(at, 0), 511).y] = min(l, 3);")
                .explanation(),
            "");
  const std::string bitCount = "uint n = cells[i]; cells[i] = (n & (n - 1)) == 0;";
  EXPECT_EQ(sanitize(bitCount).explanation(), "");
  EXPECT_THAT(sanitize(bitCount, "31").explanation(), HasSubstr("test.cl:5:"));
}

TEST(Sanitize, ARaceIsToldOnceWithBothLinesAndBothWorkItems) {
  const Verdict inLocal = sanitize("tile[l] = i;\n cells[i] = tile[l ^ 1];");
  ASSERT_EQ(inLocal.findings.size(), 1U) << inLocal.explanation();
  EXPECT_THAT(
      inLocal.explanation(),
      ::testing::ContainsRegex("test.cl:5:.*race in 'work': work-item [0-9]+ writes .* in local memory, "
                               "and work-item [0-9]+ reads it at line 6.*barrier"));
  const Verdict inGlobal = sanitize("cells[3] += i;");
  ASSERT_EQ(inGlobal.findings.size(), 1U) << inGlobal.explanation();
  EXPECT_THAT(inGlobal.explanation(), AllOf(HasSubstr("writes cells[3]"), HasSubstr("atomic")));
}

TEST(Sanitize, AStrayAccessNamesItsBufferAndIndex) {
  EXPECT_THAT(
      sanitize("cells[i] = 1;", "31").explanation(),
      HasSubstr(
          "test.cl:5:10: error: out of bounds in 'work': work-item 31 writes cells[31], but 'cells' has 31"));
  EXPECT_THAT(sanitize("if (i == 0) cells[0] = cells[i - 2];").explanation(),
              HasSubstr("work-item 0 reads cells[-2]"));
}

TEST(Sanitize, ADivergentBarrierIsCounted) {
  EXPECT_THAT(sanitize("cells[i] = 1;\n if (i < 5) barrier(CLK_LOCAL_MEM_FENCE);").explanation(),
              AllOf(HasSubstr("test.cl:6:"), HasSubstr("only 5 of the 16 work-items of work-group 0")));
}

TEST(Sanitize, AFaultInAnIncludeOrBehindAMacroKernelNameIsPutAtItsLine) {
  const Scratch scratch;
  scratch.write("poke.h", "\nvoid poke(global float4* to) { to[-1] = 1; }\n");
  const ScenePtr scene = loadScene(scratch.write("a.cl", R"(#include "poke.h"
    #define ENTRY(name) kernel void name
    ENTRY(draw)(global float4* screen) { poke(screen); })"));
  EXPECT_THAT(sanitizeScene(scene, optionsWith()).explanation(), HasSubstr("poke.h:2:"));
}

TEST(Sanitize, ALineAsksForItAndARaceThatACpuHidesFails) {
  const ScenePtr scene = sceneFrom(R"(//@ buffer int total[1]
    //@ run add over=40 group=40
    //@ check races
    kernel void add(global int* total) { *total += get_global_id(0); })");
  const Verdict verdict = checkScene(scene, testDevice().index, optionsWith());
  EXPECT_EQ(verdict.findings.at(0).kind, Finding::Kind::Race);
}

TEST(Sanitize, EverySmallCaseRunsAsManyFramesAsTheLinesAsk) {
  const ScenePtr scene = sceneFrom(R"(//@ param int n = 1
    //@ buffer int a[n]
    //@ check with n=1
    //@ check with n=10000000
    //@ check with n=50
    //@ check a frames=3
    kernel void add(global int* a, uint frame) { if (frame == 2) a[0] += 1; })");
  EXPECT_THAT(sanitizeScene(scene, optionsWith()).explanation(), AllOf(HasSubstr("race"), HasSubstr("n=50")));
}

TEST(Sanitize, CausesComeFirstAndWhatFollowsADivergentBarrierIsLeftOut) {
  EXPECT_EQ(sanitize("cells[0] += i; cells[i + 1] = 0;", "16").findings.at(0).kind,
            Finding::Kind::OutOfBounds);
  const ScenePtr scene = sceneFrom(R"(//@ buffer int a[5]
    //@ run fill group=8
    //@ check races
    kernel void fill(global int* a) {
      if (get_global_id(0) >= 5) return;
      barrier(CLK_LOCAL_MEM_FENCE);
      a[get_global_id(0)] = 1;
    })");
  const Verdict verdict = checkScene(scene, testDevice().index, optionsWith());
  ASSERT_EQ(verdict.findings.size(), 1U) << verdict.explanation();
  EXPECT_EQ(verdict.findings[0].kind, Finding::Kind::DivergentBarrier);
}

TEST(Sanitize, AnEndlessLoopIsStoppedAndWhatIsTooLargeIsASkip) {
  CheckOptions impatient = optionsWith({{"fault", "loop"}});
  impatient.seconds = 0.2;
  EXPECT_THAT(sanitizeScene(sceneFrom(faultyScene()), impatient).explanation(), HasSubstr("did not finish"));
  const Verdict large = sanitizeScene(sceneFrom(faultyScene()), optionsWith({{"count", "100000000"}}));
  EXPECT_EQ(large.status(), Verdict::Status::Skipped);
}

}  // namespace sanitizer
}  // namespace ks::test
