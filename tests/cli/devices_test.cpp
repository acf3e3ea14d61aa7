#include <nlohmann/json.hpp>

#include "cli/device_tables.h"
#include "support/support.h"

namespace ks::test {
namespace devices {

using nlohmann::json;

const std::vector<DeviceProperty> kRows{{"Identity", "Name", {"<b>A&B</b>", "one two three four five six"}},
                                        {"Memory", "Cache", {"yes", "yes"}}};

TEST(Devices, JsonHasEveryPropertyTypedAndAVerdictOnSharingWithItsReason) {
  const Outcome outcome = kernelscope({"devices", "--json"});
  ASSERT_EQ(outcome.code, 0) << outcome.err;
  const json device = json::parse(outcome.out)["devices"][testDevice().index];
  EXPECT_EQ(device["name"], testDevice().name);
  EXPECT_EQ(device["properties"]["Memory"]["Local memory"], testDevice().localMemory);
  EXPECT_EQ(device["properties"]["Arithmetic"]["fp64"], testDevice().hasFp64());
  EXPECT_FALSE(device["properties"].contains("Measured"));
  EXPECT_EQ(device["sharing"], false) << "there is no display";
  EXPECT_NE(device["sharing_reason"], "");
}

TEST(Devices, ThePageSaysWhyADeviceCannotShare) {
  const json device = json::parse(kernelscope({"devices", "--json"}).out)["devices"][0];
  ASSERT_EQ(device["sharing"], false);
  EXPECT_THAT(kernelscope({"devices", "--html"}).out, AllOf(HasSubstr("OpenGL</th><td class=\"no\">"),
                                                            HasSubstr(device.value("sharing_reason", "?"))));
}

TEST(Devices, MeasureAddsBandwidthAndFlops) {
  const Outcome outcome = kernelscope({"devices", "--json", "--measure"});
  ASSERT_EQ(outcome.code, 0) << outcome.err;
  const json measured = json::parse(outcome.out)["devices"][testDevice().index]["properties"]["Measured"];
  for (const char* name : {"Device memory bandwidth", "Host to device", "Device to host", "fp32 rate"})
    EXPECT_GT(measured.at(name).get<double>(), 0) << name;
  EXPECT_EQ(measured.at("fp64 rate").is_number(), testDevice().hasFp64());
}

TEST(Devices, TwoFormatsAtOnceAreRefused) {
  const Outcome outcome = kernelscope({"devices", "--json", "--html"});
  EXPECT_EQ(outcome.code, 2);
  EXPECT_THAT(outcome.err, HasSubstr("choose one"));
}

TEST(DeviceTables, ThePageEscapesWhatDriversSayAndMarksRowsThatDiffer) {
  EXPECT_THAT(deviceTableHtml({"0", "1"}, kRows), AllOf(Not(HasSubstr("<b>")), HasSubstr("A&#38;B"),
                                                        HasSubstr(R"("differs"><th scope="row">Name)"),
                                                        HasSubstr(R"("same"><th scope="row">Cache)")));
}

TEST(DeviceTables, LongValuesWrapWithinTheirColumn) {
  EXPECT_THAT(deviceTableText({"0", "1"}, kRows, 47),
              HasSubstr("  Name   <b>A&B</b>          one two three four\n"
                        "                             five six\n"));
}

}  // namespace devices
}  // namespace ks::test
