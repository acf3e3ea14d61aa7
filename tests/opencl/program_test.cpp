#include <random>
#include <set>

#include "base/task.h"
#include "opencl/launch_plan.h"
#include "opencl/program_cache.h"
#include "support/support.h"

namespace ks::test {
namespace {

class KernelCache : public ::testing::Test {
 protected:
  // Builds and runs a kernel that stores VALUE + OFFSET. Returns that, and whether the cache served it.
  std::pair<int, bool> buildAndRun(const std::string& offset = "0") {
    const SourceText source(SourceFile::fromDisk(scratch.write(
        "k.cl",
        "#include \"value.h\"\nkernel void k(global int* out, int step) { *out = VALUE + OFFSET + step; }")));
    const Program program(compute.context(), testDevice(), source, {{"OFFSET", offset}}, cache);
    EXPECT_EQ(program.signatures().at(0).arguments.at(1).name, "step");
    EXPECT_TRUE(program.signatures().at(0).arguments.at(0).writable);
    const DeviceArray out = compute.allocate({Scalar::Int}, {1});
    compute.launch("k", program.kernel("k").with(out.buffer(), cl_int{0}), {1});
    return {compute.read(out).as<int>()[0], program.cameFromCache()};
  }
  fs::path onlyEntry() const { return fs::directory_iterator(scratch.path("cache"))->path(); }

  Scratch scratch;
  std::string header = scratch.write("value.h", "#define VALUE 1");
  ProgramCache cache{scratch.path("cache")};
  ComputeContext compute{testDevice()};
};

TEST_F(KernelCache, ServesTheSecondBuildButNotOneWithAnotherIncludeOrMacro) {
  EXPECT_EQ(buildAndRun(), std::pair(1, false));
  EXPECT_EQ(buildAndRun(), std::pair(1, true));
  EXPECT_EQ(buildAndRun("10"), std::pair(11, false));
  scratch.write("value.h", "#define VALUE 2");
  EXPECT_EQ(buildAndRun(), std::pair(2, false));
}

TEST_F(KernelCache, BuildsOfOneProgramAtOnceTakeTurnsSoThatOnlyOneCompiles) {
  if (testDevice().platform != "Portable Computing Language") GTEST_SKIP() << "only PoCL needs that";
  const SourceText source({"k.cl", "kernel void turns(global int* out) { *out = 7; }"});
  std::atomic<int> compiles = 0;
  parallelFor(3, 3, [&](std::size_t) {
    compiles += !Program(compute.context(), testDevice(), source, {}, cache).cameFromCache();
  });
  EXPECT_EQ(compiles, 1);
}

TEST_F(KernelCache, AWordInACommentDoesNotChangeHowKernelsLaunch) {
  const auto asks = [&](const std::string& rest) {
    const SourceText source({"k.cl", "kernel void k(global int* out) { *out = " + rest + "; }"});
    return Program(compute.context(), testDevice(), source, {}, cache).kernel("k").asksForGlobalSize;
  };
  EXPECT_FALSE(asks("1 /* not get_group_id(0) */"));
  EXPECT_TRUE(asks("get_group_id(0)"));
}

TEST_F(KernelCache, ADamagedEntryFallsBackToTheSourceAndIsMended) {
  buildAndRun();
  const std::string sound = readFile(onlyEntry());
  std::string flipped = sound;
  flipped[flipped.size() / 2] ^= 1;
  for (const std::string& damaged : {flipped, sound.substr(0, 100), std::string()}) {
    writeFile(onlyEntry(), damaged);
    EXPECT_EQ(buildAndRun(), std::pair(1, false));
  }
  EXPECT_EQ(buildAndRun(), std::pair(1, true));
}

TEST_F(KernelCache, AnEntryThatTheDriverRefusesFallsBackToTheSource) {
  buildAndRun();
  cache.store(onlyEntry().filename().string(), {std::string(256, 'x'), {}});
  EXPECT_EQ(buildAndRun(), std::pair(1, false));
}

TEST_F(KernelCache, AFolderThatCannotBeWrittenOnlyCostsACompile) {
  cache = ProgramCache(scratch.path("value.h/cache"));
  EXPECT_EQ(buildAndRun(), std::pair(1, false));
}

TEST_F(KernelCache, TheKeyCoversPlatformDeviceDriverAndOptions) {
  std::set<std::string> keys{ProgramCache::key(testDevice(), "", "text"),
                             ProgramCache::key(testDevice(), "-O", "text")};
  for (const auto field : {&Device::platform, &Device::platformVersion, &Device::name, &Device::driver}) {
    Device other = testDevice();
    other.*field += "2";
    keys.insert(ProgramCache::key(other, "", "text"));
  }
  EXPECT_EQ(keys.size(), 6);
}

TEST_F(KernelCache, TheLeastRecentlyUsedEntriesMakeRoom) {
  const ProgramCache small(scratch.path("cache"), 2500);
  for (const char* key : {"old", "used"}) small.store(key, {std::string(1000, 'x'), {}});
  fs::last_write_time(scratch.path("cache/old"), fs::file_time_type::clock::now() - std::chrono::hours(1));
  small.store("new", {std::string(1000, 'x'), {}});
  EXPECT_FALSE(small.load("old"));
  EXPECT_TRUE(small.load("used") && small.load("new"));
}

TEST(BuildLog, ErrorsAreFoundInEachCompilersStyle) {
  const SourceText source({"s.cl", "\n\n\n"});
  for (const char* log :
       {"error: kernelscope:3:7: bad: thing", "kernelscope:3:7: error: bad: thing\n  code\n  ^",
        "<kernel>:2003:7: error: bad: thing"}) {
    EXPECT_THAT(readBuildLog(log, source), ElementsAre(Diagnostic{{"s.cl", 3, 7}, "bad: thing"})) << log;
  }
  EXPECT_THAT(readBuildLog("linker trouble", source).at(0).message, HasSubstr("linker trouble"));
}

TEST(LaunchPlan, CoversAnyRangeExactlyOnceWithinTheGroupLimit) {
  std::mt19937 random(3);
  for (int trial = 0; trial < 200; ++trial) {
    Device device = testDevice();
    device.type = trial % 2 == 0 ? CL_DEVICE_TYPE_CPU : CL_DEVICE_TYPE_GPU;
    const Kernel kernel{.largestGroup = trial % 3 == 0 ? 32U : 1024U};
    const Shape range{static_cast<std::int64_t>(random() % 150), static_cast<std::int64_t>(random() % 20)};
    std::vector<int> visits(elementCount(range));
    for (const Launch& launch : planLaunches(device, kernel, range, {})) {
      ASSERT_TRUE(groupFits(device, kernel, launch.group));
      ASSERT_EQ(launch.global[0] % launch.group[0] + launch.global[1] % launch.group[1], 0);
      for (std::int64_t i = 0; i < elementCount(launch.global); ++i) {
        ++visits.at((launch.offset[1] + i / launch.global[0]) * range[0] + launch.offset[0] +
                    i % launch.global[0]);
      }
    }
    EXPECT_THAT(visits, ::testing::Each(1));
  }
}

TEST(DeviceChoice, TakesAnIndexAKindOrPartOfAName) {
  const std::vector<Device> devices{
      {.index = 0, .name = "Slow CPU", .type = CL_DEVICE_TYPE_CPU},
      {.index = 1, .name = "Built-in", .type = CL_DEVICE_TYPE_GPU, .sharesHostMemory = true},
      {.index = 2, .name = "GeForce 4090", .type = CL_DEVICE_TYPE_GPU}};
  for (const auto& [choice, index] : std::map<std::string, std::size_t>{
           {"", 2}, {"1", 1}, {"CPU", 0}, {"gpu", 2}, {"built", 1}, {"4090", 2}}) {
    EXPECT_EQ(chooseDevice(devices, choice).index, index) << choice;
  }
  EXPECT_THAT([&] { chooseDevice(devices, "gefroce"); },
              ::testing::ThrowsMessage<DeviceError>(HasSubstr("did you mean 'GeForce'?")));
  EXPECT_THROW(chooseDevice(devices, "3"), DeviceError);
}

}  // namespace
}  // namespace ks::test
