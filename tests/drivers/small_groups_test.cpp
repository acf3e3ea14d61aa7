// Devices that allow only small work-groups, and kernels that allow less than their device.
#include <kernelscope/npy.h>

#include <complex>
#include <numbers>

#include "drivers/test_layer.h"

namespace ks::test {
namespace small_groups {

constexpr const char* kStandardPasses = R"(//@ buffer uint keys[600]
//@ buffer uint before[600]
//@ buffer uint total[1]
//@ buffer float2 wave[64, 8]
//@ buffer float2 spectrum[64, 8]
//@ buffer float a[37, 9]
//@ buffer float flipped[9, 37]
//@ buffer float product[9, 9]
//@ setup fill over=600
//@ run std.sort(keys=keys)
//@ run std.scan(values=keys, result=before)
//@ run std.sum(values=keys, result=total)
//@ run std.fft(values=wave, result=spectrum, dimensions=2)
//@ run std.transpose(values=a, result=flipped)
//@ run std.matmul(a=a, b=flipped, result=product)
kernel void fill(global uint* keys, global float2* wave, global float* a) {
  const uint i = get_global_id(0);
  keys[i] = i * 7919 % 600;
  if (i < 512) wave[i] = (float2)(i == 65, 0);
  if (i < 333) a[i] = i % 11;
})";

class SmallGroups : public UnderLayer {
 protected:
  // Renders a frame, and returns the numbers of each buffer that is named.
  std::map<std::string, std::vector<double>> dumps(const std::string& modes, const std::string& text,
                                                   const std::vector<std::string>& buffers) {
    std::vector<std::string> arguments{scratch.write("scene.cl", text)};
    for (const std::string& name : buffers)
      arguments.push_back(fmt::format("--dump={}={}", name, scratch.path(name + ".npy")));
    const LayerOutcome outcome = render(modes, arguments);
    EXPECT_EQ(outcome.code, 0) << outcome.err;
    std::map<std::string, std::vector<double>> numbers;
    for (const std::string& name : buffers) {
      const HostArray array = parseNpy(readFile(scratch.path(name + ".npy")), name);
      for (std::size_t i = 0; i < array.scalarCount(); ++i) numbers[name].push_back(array.scalar(i));
    }
    return numbers;
  }
};

TEST_F(SmallGroups, TheStandardPassesAreBuiltAgainUntilTheyFit) {
  for (const char* modes : {"gpu,group=32,kernel-group=6", "gpu,group=1"}) {
    SCOPED_TRACE(modes);
    auto got = dumps(modes, kStandardPasses, {"keys", "before", "total", "spectrum", "flipped", "product"});
    EXPECT_THAT(got["total"], ElementsAre(599 * 300));
    for (int i = 0; i < 600; ++i) {
      ASSERT_EQ(got["keys"].at(i), i);
      ASSERT_EQ(got["before"].at(i), i * (i - 1) / 2);
    }
    for (int y = 0; y < 8; ++y) {
      for (int x = 0; x < 64; ++x) {
        const std::complex<double> found(got["spectrum"].at(128 * y + 2 * x),
                                         got["spectrum"].at(128 * y + 2 * x + 1));
        ASSERT_LT(std::abs(found - std::polar(1.0, -2 * std::numbers::pi * (x / 64.0 + y / 8.0))), 1e-5);
      }
    }
    for (int i = 0; i < 333; ++i) ASSERT_EQ(got["flipped"].at(i % 37 * 9 + i / 37), i % 11);
    for (int i = 0; i < 81; ++i) {
      int sum = 0;
      for (int k = 0; k < 37; ++k) sum += (i / 9 * 37 + k) % 11 * ((i % 9 * 37 + k) % 11);
      ASSERT_EQ(got["product"].at(i), sum);
    }
  }
}

TEST_F(SmallGroups, PointsAreDrawnAndToneMappedIntoTheSamePicture) {
  const auto pictureWith = [&](const std::string& modes, const std::vector<std::string>& environment = {}) {
    const LayerOutcome outcome = render(modes, {drift, "-o", scratch.path("p.png")}, environment);
    EXPECT_EQ(outcome.code, 0) << outcome.err;
    return readBitmap(scratch.path("p.png"));
  };
  EXPECT_EQ(pictureWith("", {"POCL_MAX_WORK_GROUP_SIZE=1"}), pictureWith(""));
  EXPECT_EQ(pictureWith("gpu,kernel-group=2"), pictureWith("gpu"));
}

TEST_F(SmallGroups, AKernelThatCannotTellRunsInSmallerGroupsOverTheSameRange) {
  auto got = dumps("kernel-group=5", R"(//@ buffer int visits[12, 6]
//@ run visit over=10,4 group=12,3
kernel void visit(global int* visits) { visits[get_global_id(1) * 12 + get_global_id(0)] += 1; }
kernel void other(global int* visits) { visits[get_local_id(0)] = 0; })",
                   {"visits"});
  EXPECT_THAT(got["visits"], ::testing::Each(1));
}

TEST_F(SmallGroups, AKernelThatFollowsTheLimitIsBuiltAgainWithALowerOne) {
  auto got = dumps("kernel-group=24", R"(//@ buffer int sizes[2]
//@ run tell over=1
#define GROUP (KS_MAX_GROUP < 256 ? KS_MAX_GROUP : 256)
kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void tell(global int* sizes) {
  atomic_inc(sizes);
  atomic_max(sizes + 1, GROUP);
})",
                   {"sizes"});
  EXPECT_THAT(got["sizes"], ElementsAre(16, 16));
}

TEST_F(SmallGroups, ARequiredGroupThatCannotBeHadIsNamedAtItsPass) {
  const std::string kernel =
      "\nkernel __attribute__((reqd_work_group_size(8, 1, 1))) void k(global float4* screen) {}";
  expectMessage(render("kernel-group=4", {scratch.write("k.cl", "//@ run k" + kernel)}), 2,
                "allows 1 to 4 work-items");
  expectMessage(render("", {scratch.write("k.cl", "//@ run k group=4,2" + kernel)}), 2,
                "has a reqd_work_group_size of");
}

// Its sums pass through local memory, and are exact.
TEST_F(SmallGroups, SegmentFindsTheSameRegionInGroupsOfOne) {
  const auto maskWith = [&](const std::string& modes) {
    std::vector<std::string> arguments = smallSettingsFor("segment", scratch);
    arguments.insert(arguments.end(), {"--set=seeds=40,30", "--dump=mask=" + scratch.path("m.npy")});
    const LayerOutcome outcome = render(modes, arguments);
    EXPECT_EQ(outcome.code, 0) << outcome.err;
    return readFile(scratch.path("m.npy"));
  };
  EXPECT_TRUE(maskWith("group=1") == maskWith("group=64"));
}

}  // namespace small_groups
}  // namespace ks::test
