#include "check/checked_scenes.h"
#include "check/scene_check.h"

namespace ks::test {
namespace noise_case {

// One program for all the tests. `b` and `total` lack `const`, and only `total` is written.
const std::string kSums = R"(
kernel void combine(global const float* a, global float* b, global const int* index, global float* total,
                    global float* v, int way) {
  const int i = get_global_id(0);
  if (way == 0) v[i] = a[i] + b[index[i]];
  if (way == 1) v[i] = b[index[i]] + a[i];
  if (way == 2) v[i] = a[i] * b[index[i]];
  if (way == 3) v[i] = a[i];
  if (way == 4) v[i] = a[i] + b[0];
  if (way == 5) { total[i] += a[i]; v[i] = total[i] + b[index[i]]; total[i] = 0; }
  if (way >= 6) v[i + 8 * index[i]] = way == 6 ? a[i] + b[0] : a[i] * b[0];
}
//@ param choice way choices=sum,commuted,product,forgetful,unindexed,by_scratch,far_sum,far_product
//@ buffer float a[8]
//@ buffer float b[8]
//@ buffer int index[8]
//@ buffer float total[8]
//@ buffer float v[8]
)";

CheckResult examine(const std::string& way,
                    const std::string& lines = "//@ run combine\n//@ check v against=self(way=sum)") {
  return runSceneCheck(sceneFrom(kSums + lines), testDevice().index, optionsWith({{"way", way}}));
}

TEST(NoiseCase, MistakesThatZerosHideFail) {
  for (const char* way : {"product", "forgetful", "unindexed"}) {
    EXPECT_THAT(examine(way).verdict.explanation(),
                AllOf(HasSubstr("wrong value"), HasSubstr("noise in 'a', 'b', 'index'")))
        << way;
  }
}

TEST(NoiseCase, TheSetupSeesItToo) {
  EXPECT_THAT(
      examine("product", "//@ setup combine\n//@ check v against=self(way=sum)").verdict.explanation(),
      HasSubstr("wrong value"));
}

TEST(NoiseCase, TwoBuffersOfOneSceneAreComparedOnIt) {
  const std::string lines =
      "//@ buffer float w[8]\n//@ run combine\n//@ run combine(v=w, way=0)\n//@ check v against=w";
  EXPECT_THAT(examine("product", lines).verdict.explanation(), HasSubstr("wrong value"));
  EXPECT_EQ(examine("commuted", lines).verdict.explanation(), "");
}

TEST(NoiseCase, ScratchMemoryGetsNoneAndBaselinesSeeNone) {
  const CheckResult seen =
      examine("by_scratch", "//@ run combine\n//@ check v against=self(way=sum)\n//@ check a");
  EXPECT_EQ(seen.verdict.explanation(), "");
  EXPECT_THAT(seen.verdict.verified, ::testing::Contains("matches with noise in 'a', 'b', 'index'"));
  EXPECT_EQ(seen.runs.size(), 1U);
  ASSERT_EQ(seen.checkedBuffers.at(0).buffer, "a");
  EXPECT_THAT(seen.checkedBuffers[0].contents.bytes, ::testing::Each(std::byte{0}));
}

TEST(NoiseCase, ABufferThatStandsForZeroStaysZero) {
  EXPECT_EQ(examine("sum", "//@ buffer float nothing[8]\n//@ run combine\n//@ check total against=nothing")
                .verdict.explanation(),
            "");
}

TEST(NoiseCase, IndicesThatLeadAstrayAreLeftAtZeroAndTheFloatsStillTell) {
  EXPECT_EQ(examine("far_sum").verdict.explanation(), "");
  EXPECT_THAT(examine("far_product").verdict.explanation(), HasSubstr("noise in 'a'"));
}

}  // namespace noise_case
}  // namespace ks::test
