#include <kernelscope/npy.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include "base/text.h"
#include "check/checked_scenes.h"
#include "cli/options.h"

namespace ks::test {
namespace check_command {

using nlohmann::json;

const std::string kTwoDevices = "RUSTICL_ENABLE=llvmpipe";

pugi::xml_document parsedXml(const std::string& path) {
  pugi::xml_document document;
  const pugi::xml_parse_result result = document.load_file(path.c_str());
  EXPECT_TRUE(result) << path << ": " << result.description();
  return document;
}

TEST(CheckBaselines, OneFromBeforeAShippedSceneGainedACaseStillHolds) {
  const Scratch scratch;
  ASSERT_EQ(kernelscope({"check", "threshold", "--record", scratch.path()}).code, 0);
  auto manifest = nlohmann::json::parse(readFile(scratch.path("threshold/baseline.json")));
  manifest.at("runs").erase(1);
  scratch.write("threshold/baseline.json", manifest.dump());
  ASSERT_TRUE(fs::remove(scratch.path("threshold/2-result.npy")));
  const Outcome outcome = kernelscope({"check", "threshold", "--against", scratch.path(), "--json"});
  EXPECT_EQ(outcome.code, 0);
  EXPECT_THAT(outcome.out, HasSubstr("matches its baseline in the 1 of 2 cases"));
}

TEST(CheckTimeLimit, GrowsWithTheSizeUnlessItIsGiven) {
  EXPECT_EQ(timeoutForSize({.size = "64x48"}, 5), 5);
  EXPECT_EQ(timeoutForSize({.size = "1920x1080"}, 5), 180);
  EXPECT_EQ(timeoutForSize({.size = "1920x1080", .timeout = 2}, 5), 2);
}

TEST(CheckCommand, ACheckLineThatIsOnlyACommentIsNamedHereAndByRender) {
  const Scratch scratch;
  const std::string scene = scratch.write("s.cl", faultyScene("// @ check level range=0..1"));
  for (const Outcome& outcome : {kernelscope({"check", scene}),
                                 kernelscope({"render", scene, "--size=8x8", "-o", scratch.path("s.png")})}) {
    EXPECT_EQ(outcome.code, 0);
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("s.cl:"), HasSubstr("warning: this line is only a comment")));
  }
}

TEST(CheckCommand, ALoadedBufferReachesTheSceneAndItsReference) {
  const Scratch scratch;
  HostArray level = HostArray::zeros({Scalar::Float}, {101});
  std::ranges::fill(level.as<float>(), 500.0F);
  writeNpy(scratch.path("l.npy"), level);
  const std::string load = "--load=level=" + scratch.path("l.npy");
  const std::string scene = scratch.write("s.cl", faultyScene("//@ check level against=self(fault=none)"));
  EXPECT_THAT(
      kernelscope({"check", scene, load, "--set=fault=wrong"}).err,
      AllOf(HasSubstr("level[70] is 501, but the run with fault=none has 500"), HasSubstr("level=l.npy")));

  const Outcome misfit = kernelscope({"check", scene, load, "--set=count=7"});
  EXPECT_EQ(misfit.code, 2);
  EXPECT_THAT(misfit.err, AllOf(HasSubstr("l.npy"), HasSubstr("count=7")));
  EXPECT_THAT(kernelscope({"check", scene, "--load=levl=l.npy"}).err, HasSubstr("did you mean 'level'"));
}

TEST(CheckCommand, ACrashIsOneFailedCaseAndAwkwardNamesLeaveEveryReportWellFormed) {
  const Scratch scratch;
  const std::string name = "<a & \"b\" 'c'>";
  const Outcome outcome = kernelscope(
      {"check", scratch.write("crash\x01\xFF.cl", faultyScene("//@ check with fault=crash")),
       scratch.write(name + ".cl",
                     faultyScene("//@ check with fault=wrong\n//@ check level against=self(fault=none)")),
       scratch.write("good.cl", faultyScene()), "--json", "--junit", scratch.path("r.xml"), "--html",
       scratch.path("r.html")});
  EXPECT_EQ(outcome.code, 1) << outcome.err;
  const json report = json::parse(outcome.out);
  EXPECT_EQ(report["passed"], 1);
  EXPECT_EQ(report["cases"][0]["findings"][0]["kind"], "crash");
  EXPECT_EQ(report["cases"][1]["scene"], name);

  const pugi::xml_document junit = parsedXml(scratch.path("r.xml"));
  const pugi::xml_node suite = junit.child("testsuites").child("testsuite");
  EXPECT_EQ(suite.attribute("name").value(), testDevice().name);
  EXPECT_EQ(suite.attribute("failures").as_int(), 2);
  EXPECT_TRUE(suite.find_child_by_attribute("name", name.c_str()).child("failure"));
  EXPECT_TRUE(suite.find_child_by_attribute("name", "crash??").child("failure"));
  EXPECT_FALSE(suite.find_child_by_attribute("name", "good").first_child());

  const pugi::xml_document page = parsedXml(scratch.path("r.html"));
  EXPECT_EQ(page.select_nodes("//article").size(), 3U);
  EXPECT_EQ(page.select_nodes("//figure/img[starts-with(@src, 'data:image/png;base64,iVBORw0KGgo')]").size(),
            3U);
  EXPECT_THAT(page.select_nodes("//h3")[1].node().text().get(), HasSubstr(name));
}

TEST(CheckCommand, BadInputIsExitTwoButTheOtherScenesAreStillChecked) {
  const Scratch scratch;
  const std::string good = scratch.write("good.cl", faultyScene());
  const Outcome cycle = kernelscope({"check", scratch.write("a.cl", "#include \"a.cl\""), good});
  EXPECT_EQ(cycle.code, 2);
  EXPECT_THAT(cycle.err, HasSubstr("cycle"));
  EXPECT_THAT(cycle.out, HasSubstr("1 passed, 1 failed"));
  EXPECT_THAT(kernelscope({"check", good, "--set", "count=2000000000"}, {"POCL_MEMORY_LIMIT=1"}).err,
              HasSubstr("lower 'count'"));
  EXPECT_THAT(kernelscope({"check", good, "--set", "count=140000000"}).err, HasSubstr("limit of 512"));
  EXPECT_EQ(kernelscope({"check", good, "--junit", scratch.path("no/folder.xml")}).code, 2);
  EXPECT_EQ(kernelscope({"check", good, "--device", "none such"}).code, 3);
  EXPECT_EQ(kernelscope({"check", good, "--sanitize"}, {"PATH=" + scratch.path()}).code, 3);
  EXPECT_EQ(kernelscope({"check", scratch.write("b.cl", "kernel void k(")}).code, 1);
}

TEST(CheckCommand, AForgottenOutputNameNeverCostsAScene) {
  const Scratch scratch;
  const std::string scene = scratch.write("a.cl", faultyScene());
  for (const std::vector<std::string>& command : {std::vector<std::string>{"check", "--junit", scene, scene},
                                                  {"check", "--html", scene, scene},
                                                  {"learn", "--csv", scene, "--grade", scratch.path()},
                                                  {"render", "--trace", scene, scene}}) {
    EXPECT_EQ(kernelscope(command).code, 2) << command[1];
    EXPECT_EQ(readFile(scene), faultyScene()) << command[1];
  }
}

TEST(CheckCommand, ABrokenSolutionIsTheCoursesFaultAndMarksNobodyDown) {
  const Scratch scratch;
  for (const char* folder : {"course/solutions", "student"}) fs::create_directories(scratch.path(folder));
  const std::string lesson =
      "// Flow\n//\n// Text.\n" + faultyScene("//@ check level against=\"solutions/1.cl\"\n");
  scratch.write("course/1.cl", lesson);
  scratch.write("student/1.cl", lesson);
  scratch.write("course/solutions/1.cl", faultyScene("nonsense"));
  const Outcome checked = kernelscope(
      {"learn", "1", "--check", "--course", scratch.path("course"), "--dir", scratch.path("student")});
  EXPECT_EQ(checked.code, 2);
  EXPECT_THAT(checked.err, AllOf(HasSubstr((fs::path("solutions") / "1.cl").string()),
                                 HasSubstr("the course is at fault")));
  const Outcome graded =
      kernelscope({"learn", "--course", scratch.path("course"), "--grade", scratch.path("student")});
  EXPECT_NE(graded.code, 0);
  EXPECT_THAT(graded.out, HasSubstr("student,0,1,skipped"));
}

TEST(CheckCommand, ASkipHasAReasonAndAFileThatNoDeviceCheckedIsExitThree) {
  const Scratch scratch;
  const std::string doubles = scratch.write("doubles.cl", faultyScene("//@ buffer double wide[1]"));
  const Outcome alone =
      kernelscope({"check", doubles, "--device", "rusticl", "--junit", scratch.path("r.xml")}, {kTwoDevices});
  EXPECT_EQ(alone.code, 3);
  EXPECT_THAT(parsedXml(scratch.path("r.xml")).select_node("//skipped/@message").attribute().value(),
              HasSubstr("no double precision"));
  const Outcome beside = kernelscope({"check", doubles, "--device", "all"}, {kTwoDevices});
  EXPECT_EQ(beside.code, 0) << beside.err;
  EXPECT_THAT(beside.out, HasSubstr("1 passed, 0 failed, 1 skipped"));
  EXPECT_EQ(kernelscope({"check", scratch.write("r.cl", faultyScene("//@ check races"))},
                        {"PATH=" + scratch.path()})
                .code,
            3);

  const Outcome large = kernelscope({"check", "--sanitize", "--json", scratch.write("good.cl", faultyScene()),
                                     scratch.write("big.cl", faultyScene("//@ check with count=100000000"))});
  EXPECT_EQ(large.code, 3);
  EXPECT_EQ(json::parse(large.out)["passed"], 1);
  EXPECT_EQ(json::parse(large.out)["ok"], false);
}

TEST(CheckCommand, DevicesAreComparedAndTheFirstPassWhereTheyPartIsNamed) {
  const Scratch scratch;
  const std::string scene = scratch.write("a.cl", R"(//@ param int skew = 1
    //@ buffer int a[40]
    //@ buffer int b[40]
    //@ buffer int c[40]
    //@ run first
    //@ run second
    //@ run third
    kernel void first(global int* c) { c[get_global_id(0)] = 5; }
    kernel void second(global const int* c, global int* b, int skew) {
      int i = get_global_id(0);
      b[i] = c[i];
    #ifdef KS_FP64
      if (i >= 17) b[i] += skew;
    #endif
    }
    kernel void third(global const int* b, global int* a) { a[get_global_id(0)] = b[39 - get_global_id(0)]; })");
  const Outcome parted =
      kernelscope({"check", scene, "--device", "all", "--junit", scratch.path("r.xml")}, {kTwoDevices});
  EXPECT_EQ(parted.code, 1);
  EXPECT_THAT(parted.err, HasSubstr("first part at pass 'second', in buffer 'b': after frame 1, b[17] is"));
  EXPECT_EQ(parsedXml(scratch.path("r.xml")).select_nodes("//testsuite").size(), 2U);
  EXPECT_EQ(kernelscope({"check", scene, "--device", "all", "--set", "skew=0"}, {kTwoDevices}).code, 0);
}

TEST(CheckCommand, BaselinesCatchAChangeAndDrawIt) {
  const Scratch scratch;
  const std::string scene = scratch.write("flow.cl", faultyScene());
  const std::string folder = scratch.path("base lines");
  const auto against = [&](std::vector<std::string> more) {
    more.insert(more.begin(), {"check", scene, "--against", folder});
    return kernelscope(more);
  };
  EXPECT_EQ(against({}).code, 2);
  EXPECT_EQ(kernelscope({"check", scene, "--record", folder, "--set", "fault=nan"}).code, 1);
  EXPECT_THAT(against({}).err, HasSubstr("there is no baseline for 'flow'"));
  ASSERT_EQ(kernelscope({"check", scene, "--record", folder}).code, 0);
  EXPECT_EQ(against({}).code, 0);

  const Outcome changed = against({"--set", "fault=wrong"});
  EXPECT_EQ(changed.code, 1);
  EXPECT_THAT(changed.err, AllOf(HasSubstr("level[70] is 73, but the baseline has 72"),
                                 HasSubstr("1-level-difference.png")));
  EXPECT_GT(readBitmap(folder + "/flow/1-level-difference.png").size.width, 1000);
  EXPECT_EQ(against({"--set", "fault=wrong", "--tolerance", "0.1"}).code, 0);
  EXPECT_THAT(against({"--set", "count=5"}).err, HasSubstr("It was recorded with resolution="));

  for (const char* damaged : {"", "[]", R"({"version": 1, "runs": [1]})", R"({"version": 2})"}) {
    writeFile(folder + "/flow/baseline.json", damaged);
    EXPECT_THAT(against({}).err, AllOf(HasSubstr("baseline.json"), HasSubstr("record it again"))) << damaged;
  }
}

TEST(CheckCommand, ABaselineOfVersion1StillOpens) {
  const Scratch scratch;
  const Outcome outcome = kernelscope({"check", scratch.write("flow.cl", faultyScene()), "--size", "2x2",
                                       "--against", fixture("baseline-v1")});
  EXPECT_EQ(outcome.code, 0) << outcome.err;
}

TEST(CheckCommand, AFilterChainIsCheckedOnASmallPicture) {
  const Scratch scratch;
  const std::string chain = scratch.write("chain.cl", R"(//@ check after_copy against=photo tolerance=0
    kernel void copy(read_only image2d_t from, write_only image2d_t to) {
      int2 at = (int2)(get_global_id(0), get_global_id(1));
      write_imagef(to, at, read_imagef(from, at));
    })");
  EXPECT_EQ(kernelscope({"check", chain}).err, "");
  EXPECT_EQ(kernelscope({"check", "--sanitize", chain}).code, 0);
}

TEST(Printable, KeepsTextAndReplacesWhatXmlCannotHold) {
  EXPECT_EQ(printable("é→\U0001F600\t\n"), "é→\U0001F600\t\n");
  EXPECT_EQ(printable("\x1B|\xC3|\xC0\x80|\xED\xA0\x80|\xEF\xBF\xBF|\xFF|\xE2\x86"), "?|?|?|?|?|?|?");
}

}  // namespace check_command
}  // namespace ks::test
