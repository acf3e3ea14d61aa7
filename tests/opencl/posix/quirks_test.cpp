// The quirks that need no test layer. tests/drivers has the others.
#include <kernelscope/npy.h>
#include <unistd.h>

#include <csignal>
#include <nlohmann/json.hpp>

#include "opencl/compiler_chatter.h"
#include "opencl/launch_plan.h"
#include "opencl/quirks.h"
#include "support/support.h"

namespace ks::test {
namespace quirk_tests {

constexpr const char* kOnePixelScene = "kernel void draw(global float4* screen) { screen[0] = 0.5f; }";

TEST(Quirk, LoadersLeaveTheirVariablesWholeForChildProcesses) {
  if (std::getenv("OPENCL_LAYERS")) GTEST_SKIP() << "OPENCL_LAYERS is in use";
  setenv("OPENCL_LAYERS", "/absent/a.so:/absent/b.so", 1);
  allDevices();
  EXPECT_STREQ(std::getenv("OPENCL_LAYERS"), "/absent/a.so:/absent/b.so");
  unsetenv("OPENCL_LAYERS");
}

TEST(Quirk, PoclRunsThoughItsCacheCannotBeWritten) {
  const Scratch scratch;
  const std::string scene = scratch.write("grey.cl", kOnePixelScene);
  const std::string temporary = "TMPDIR=" + scratch.path();
  const std::string underFile = scene + "/cache";
  for (const std::string variable : {"XDG_CACHE_HOME=", "POCL_CACHE_DIR=", "HOME="}) {
    const Outcome outcome =
        kernelscope({"render", scene, "--size=1x1", "--device=pocl", "-o", scratch.path("grey.png")},
                    {"XDG_CACHE_HOME", temporary, variable + underFile});
    ASSERT_EQ(outcome.code, 0) << variable << outcome.err;
    EXPECT_EQ(readBitmap(scratch.path("grey.png")).rgba.at(3), 255);
  }
  EXPECT_THAT(scratch.names(),
              ElementsAre("grey.cl", "grey.png", fmt::format("kernelscope-pocl-{}", geteuid())));
}

TEST(Quirk, PoclIsNotGivenACacheThatOthersCanWrite) {
  const Scratch scratch;
  const fs::path open = ensureFolder(scratch.path(fmt::format("kernelscope-pocl-{}", geteuid())));
  fs::permissions(open, fs::perms::all);
  const Outcome outcome =
      kernelscope({"devices"}, {"TMPDIR=" + scratch.path(), "POCL_CACHE_DIR=" + scratch.write("file", "")});
  EXPECT_THAT(outcome.out, HasSubstr("Portable Computing Language")) << outcome.err;
  EXPECT_TRUE(fs::is_empty(open));
}

TEST(Quirk, PaddingIsCutFromStrings) {
  EXPECT_EQ(quirks::unpadded(std::string("  Core i5 \0\0x", 13)), "Core i5");
}

TEST(Quirk, ADeviceBelowOpenCl12RanksLast) {
  const std::vector<Device> devices{
      {.index = 0, .version = "OpenCL 1.1 Mesa 22.3.6", .platform = "Clover", .type = CL_DEVICE_TYPE_GPU},
      {.index = 1, .version = "OpenCL 1.2", .type = CL_DEVICE_TYPE_CPU},
      {.index = 2, .version = "OpenCL 1.0", .type = CL_DEVICE_TYPE_GPU}};
  EXPECT_EQ(chooseDevice(devices, "").index, 1);
  EXPECT_THAT(quirks::whyTooOld(devices[0]), HasSubstr("RUSTICL_ENABLE=radeonsi"));
  EXPECT_EQ(quirks::whyTooOld(devices[1]), "");
  EXPECT_THAT(quirks::whyTooOld(devices[2]), AllOf(HasSubstr("OpenCL 1.0"), Not(HasSubstr("RUSTICL"))));
}

TEST(Quirk, CloverIsRefusedWithTheVariableThatEnablesRusticl) {
  const Scratch scratch;
  const Outcome outcome = kernelscope(
      {"render", scratch.write("grey.cl", kOnePixelScene), "--device=clover", "-o", scratch.path("grey.png")},
      {"LP_CL=1"});
  EXPECT_EQ(outcome.code, 2);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("only OpenCL 1.1"), HasSubstr("RUSTICL_ENABLE=llvmpipe")));
  EXPECT_THAT(kernelscope({"devices", "--json"}, {"LP_CL=1"}).out, HasSubstr("RUSTICL_ENABLE=llvmpipe"));
}

TEST(Quirk, PoclsPrefixIsTakenOnlyFromTheStartOfAName) {
  EXPECT_EQ(quirks::withoutPoclPrefix(quirks::withPoclPrefix("step")), "step");
  EXPECT_EQ(quirks::withoutPoclPrefix("call to '_cl_min' is ambiguous"), "call to 'min' is ambiguous");
  EXPECT_EQ(quirks::withoutPoclPrefix("my_cl_buffer"), "my_cl_buffer");
}

// With its own barriers in these loops, PoCL 7 counts the last three work-items twice.
TEST(Quirk, EachWorkItemThatIsLeftOverRunsOnce) {
  Player player;
  play(player, controlsFor(sceneFrom(R"(//@ buffer int counts[67]
//@ buffer float rows[67, 5]
//@ run count(turns=5) over=67
kernel void count(global int* counts, global float* rows, int turns) {
  const int i = get_global_id(0);
  if (turns > 1) {
    counts[i] += 1;
    if (turns > 3) for (int j = 0; j < turns; ++j) rows[j * 67 + i] += j;
  }
  for (int j = 0; j < turns; ++j) rows[j * 67 + i] += j;
})")));
  EXPECT_THAT(read<int>(player, "counts"), ::testing::Each(1));
  EXPECT_EQ(read<float>(player, "rows").back(), 8);
}

TEST(Quirk, OnlyPocl7AndLaterNeedAnOptionToTellTheirCacheOfTheBarriers) {
  const auto optionsOf = [](const char* platform, const char* driver) {
    return quirks::extraBuildOptions({.driver = driver, .platform = platform});
  };
  EXPECT_EQ(optionsOf("Portable Computing Language", "6.0+debian"), "");
  EXPECT_EQ(optionsOf("NVIDIA CUDA", "580.65"), "");
  for (const char* driver : {"7.1", "10.0-pre"})
    EXPECT_NE(optionsOf("Portable Computing Language", driver), "");
}

TEST(Quirk, ACpuSeesTheSameTwoGroupsAtEverySize) {
  const Device cpu{.type = CL_DEVICE_TYPE_CPU, .largestGroup = 256, .largestGroupExtents = {256, 256, 256}};
  std::set<Shape> groups;
  for (std::int64_t width = 1; width < 200; ++width) {
    for (const Launch& launch : planLaunches(cpu, {.largestGroup = 256}, {width, 7}, {}))
      groups.insert(launch.group);
  }
  EXPECT_EQ(groups.size(), 2);
}

TEST(Quirk, RusticlRunsGroupsLargerThanItReportsAndItsStandInTimesAreNotBelieved) {
  const Scratch scratch;
  const std::string scene = scratch.write("wide.cl", R"(//@ buffer int lanes[64]
//@ run number group=64
kernel void number(global int* lanes) { lanes[get_global_id(0)] = get_local_id(0); })");
  const Outcome outcome =
      kernelscope({"bench", scene, "--device=rusticl", "--size=1x1", "--frames=2", "--json"},
                  {"RUSTICL_ENABLE=llvmpipe"});
  ASSERT_EQ(outcome.code, 0) << outcome.err;
  constexpr double kStandInMs = 1e-6;
  EXPECT_GT(nlohmann::json::parse(outcome.out)["passes"][0]["ms"], 10 * kStandInMs);
}

TEST(Quirk, OclgrindClampsAVectorOfIntegersToScalars) {
  const Scratch scratch;
  const std::string scene = scratch.write("clamp.cl", R"(//@ buffer int4 values[1]
kernel void bound(global int4* values, uint frame) { *values = clamp((int4)(-9, 2, 3, 9) + (int)frame, 1, 5); })");
  const Outcome outcome = run(
      {"oclgrind", programPath(), "render", scene, "--size=1x1", "--dump", "values=" + scratch.path("v.npy")},
      {"KS_DEVICE"});
  ASSERT_EQ(outcome.code, 0) << outcome.err;
  const HostArray values = readNpyAs(scratch.path("v.npy"), {Scalar::Int, 4}, {1});
  EXPECT_THAT((std::vector{values.scalar(0), values.scalar(1), values.scalar(2), values.scalar(3)}),
              ElementsAre(1, 2, 3, 5));
}

TEST(Quirk, OnlyUnderWaylandDoesATimerKeepThePace) {
  EXPECT_TRUE(quirks::swapStallsWhileHidden("3.3.8 Wayland EGL OSMesa clock_gettime evdev shared"));
  EXPECT_FALSE(quirks::swapStallsWhileHidden("3.3.8 X11 GLX EGL OSMesa clock_gettime evdev shared"));
}

TEST(Quirk, NvidiasOwnErrorCodeIsExplained) {
  EXPECT_THAT(describe(cl::Error(-9999, "clFinish")), HasSubstr("writes outside its buffers"));
}

TEST(Quirk, ACompilerThatAbortsIsQuoted) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto compile = [] {
    const CompilerChatterMuted muted;
    std::fputs("LLVM ERROR: no fixpoint\n", stderr);
    std::abort();
  };
  EXPECT_EXIT(compile(), ::testing::KilledBySignal(SIGABRT), "compiler gave up: LLVM ERROR: no fixpoint");
}

}  // namespace quirk_tests
}  // namespace ks::test
