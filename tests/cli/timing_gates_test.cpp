// The bounds here are so far out that no machine's speed decides a verdict.
#include <nlohmann/json.hpp>

#include "check/checked_scenes.h"
#include "check/timing_baseline.h"

namespace ks::test {
namespace timing_gates {

TEST(TimingGates, ABaselineOfVersion1JudgesTheSameRunOnTheSameDevice) {
  const TimingBaseline baseline(fixture("timings-v1"));
  RunSummary run{
      .scene = "life", .device = "A GPU", .transport = "none", .size = {64, 48}, .msPerFrame = 2.4};
  const Verdict close = baseline.judge(run, {{"side", "32"}}, 0.25);
  EXPECT_EQ(close.status(), Verdict::Status::Passed);
  EXPECT_EQ(close.speedRatio, 2 / 2.4);
  EXPECT_THAT(baseline.judge(run, {{"side", "32"}}, 0.1).explanation(), HasSubstr("20% more than the 2.000"));
  EXPECT_EQ(baseline.judge(run, {}, 1).findings.at(0).kind, Finding::Kind::Baseline);
  run.device = "Another";
  EXPECT_THAT(baseline.judge(run, {{"side", "32"}}, 1).explanation(), HasSubstr("no time for"));

  const Scratch scratch;
  for (const char* text : {"{", R"({"version": 1})", R"({"version": 2})"}) {
    scratch.write("timings.json", text);
    EXPECT_THAT(refusal([&] { TimingBaseline(scratch.path()).save(); }), HasSubstr("timings.json"));
    EXPECT_EQ(readFile(scratch.path("timings.json")), text);
  }
}

TEST(TimingGates, BenchRecordsBesideOtherDevicesAndFailsWhenItIsSlower) {
  const Scratch scratch;
  const std::string file = scratch.write("timings.json", readFile(fixture("timings-v1/timings.json")));
  const auto bench = [&](std::vector<std::string> words) {
    words.insert(words.begin(), {"bench", scratch.write("s.cl", faultyScene()), "--size=8x8", "--frames=3"});
    return kernelscope(words).code;
  };
  ASSERT_EQ(bench({"--record", scratch.path()}), 0);
  nlohmann::json kept = nlohmann::json::parse(readFile(file));
  ASSERT_EQ(kept.at("ms_per_frame").size(), 2U);
  for (const auto& [ms, code] : {std::pair{1e9, 0}, {1e-9, 1}}) {
    kept.at("ms_per_frame").at(testDevice().name).at("s 8x8") = ms;
    scratch.write("timings.json", kept.dump());
    EXPECT_EQ(bench({"--against", scratch.path(), "--junit", scratch.path("out.xml")}), code);
    EXPECT_THAT(readFile(scratch.path("out.xml")), HasSubstr("speed_ratio"));
  }
}

TEST(TimingGates, ACheckOfTimeFailsOutsideItsRange) {
  const auto check = [](const std::string& range) {
    return checkScene(sceneFrom(faultyScene("//@ check time against=self(count=102) range=" + range)),
                      testDevice().index, optionsWith());
  };
  EXPECT_EQ(check("0..1e9").status(), Verdict::Status::Passed);
  EXPECT_EQ(check("1e8..1e9").findings.at(0).kind, Finding::Kind::Speed);
}

}  // namespace timing_gates
}  // namespace ks::test
