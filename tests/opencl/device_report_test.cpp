#include "opencl/device_report.h"
#include "base/text.h"
#include "support/support.h"

namespace ks::test {
namespace device_report {

TEST(DeviceReport, HalfAndDoublePrecisionComeFromTheExtensionString) {
  Device half = testDevice();
  half.extensions = "cl_khr_fp16  cl_khr_fp64_and_more";
  Device full = testDevice();
  full.extensions = "cl_khr_fp64";
  if (testDevice().platform == "Oclgrind")
    GTEST_SKIP() << "asking it about an extension it lacks is an error";
  const std::vector<DeviceProperty> rows = compareDevices({half, full});
  EXPECT_THAT(findNamed(rows, "fp16")->values, ElementsAre("yes", "no"));
  EXPECT_THAT(findNamed(rows, "fp64")->values, ElementsAre("no", "yes"));
  EXPECT_THAT(findNamed(rows, "cl_khr_fp64_and_more")->values, ElementsAre("yes", "no"));
  EXPECT_TRUE(findNamed(rows, "fp64")->differs());
  EXPECT_FALSE(findNamed(rows, "Name")->differs());
}

TEST(DeviceReport, EveryRowHasAValueForEachDeviceEvenWhereOneLacksTheFeature) {
  Device plain = testDevice();
  plain.hasImages = false;
  plain.extensions.clear();
  for (const DeviceProperty& row : compareDevices({plain, testDevice(), plain})) {
    ASSERT_EQ(row.values.size(), 3U) << row.name;
    EXPECT_TRUE(row.numbers.empty() || row.numbers.size() == 3) << row.name;
    if (row.name == "Samplers" || row.name == "fp64 features") {
      EXPECT_THAT(row.values, ElementsAre(kNotApplicable, Not(kNotApplicable), kNotApplicable));
    }
  }
}

TEST(DeviceReport, ADeviceThatCannotBeMeasuredSaysWhy) {
  if (testDevice().platform == "Oclgrind") GTEST_SKIP() << "it would report the failed call";
  Device broken = testDevice();
  broken.handle = cl::Device();
  for (const DeviceProperty& row : measureDevices({broken}))
    EXPECT_THAT(row.values, ElementsAre(HasSubstr("clCreateContext failed")));
}

}  // namespace device_report
}  // namespace ks::test
