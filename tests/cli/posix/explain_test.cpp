#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include "check/oclgrind/installation.h"
#include "support/support.h"

namespace ks::test {
namespace explain_command {

using nlohmann::json;

const std::string kColumns = R"(//@ buffer float a[32, 32]
//@ run work group=32,2
kernel void work(global float* a) {
  const int x = get_global_id(0), y = get_global_id(1);
  if (x < 16) a[x * 32 + y] = 0.5f * x;  // </td><script>
}
)";

TEST(ExplainCommand, GivesLinesAndStepsAsJsonAndAPageInWhichCodeStaysText) {
  if (!workerOnOclgrind()) GTEST_SKIP() << "it needs " << kOclgrindIsMissing;
  const Scratch scratch;
  const std::string scene = scratch.write("a.cl", kColumns);
  const Outcome costs = kernelscope({"explain", scene, "--json", "--html", scratch.path("a.html")});
  ASSERT_EQ(costs.code, 0) << costs.err;
  const json report = json::parse(costs.out);
  EXPECT_GT(report.at("roofline").at("bytes_per_second"), 0);
  const json& line = report.at("passes").at(0).at("lines").back();
  EXPECT_EQ(line.at("file"), scene);
  EXPECT_EQ(line.at("line"), 5);
  EXPECT_EQ(line.at("sectors"), 16);
  EXPECT_FALSE(line.contains("bank_turns"));
  pugi::xml_document page;
  ASSERT_TRUE(page.load_file(scratch.path("a.html").c_str()));
  EXPECT_FALSE(page.select_node("//script"));
  EXPECT_EQ(page.select_nodes("//rect[@class='used']").size(), 16U);
  EXPECT_THAT(kernelscope({"explain", scene}).out, HasSubstr("16 (2)"));

  const json steps =
      json::parse(kernelscope({"explain", scene, "--step", "work", "--item", "3,7", "--json"}).out)
          .at("steps");
  EXPECT_EQ(steps.at(0).at("values"), (json{{"x", 3}, {"y", 7}}));
  EXPECT_EQ(steps.at(1).at("accesses").at(0).at("value"), 1.5);
  EXPECT_EQ(kernelscope({"explain", scene, "--step", "work", "--item", "3,32"}).code, 2);
  EXPECT_EQ(kernelscope({"explain", scene, "--html", scene}).code, 2);
}

TEST(ExplainCommand, WithoutOclgrindItSaysWhatToInstallAndACostLineIsNoPass) {
  const Scratch scratch;
  const std::string scene = scratch.write("a.cl", kColumns + "//@ check cost work sectors=32");
  if (workerOnOclgrind()) {
    EXPECT_EQ(kernelscope({"check", scene}).code, 0);
  }
  // PoCL needs a linker.
  fs::create_symlink(findProgram("ld"), scratch.path("ld"));
  for (const char* command : {"explain", "check"}) {
    const Outcome outcome = kernelscope({command, scene}, {"PATH=" + scratch.path()});
    EXPECT_EQ(outcome.code, 3);
    EXPECT_THAT(outcome.out + outcome.err, HasSubstr("the package is oclgrind"));
  }
}

}  // namespace explain_command
}  // namespace ks::test
