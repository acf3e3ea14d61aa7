// `check` and `check --interop` on drivers that misbehave.
#include "drivers/test_layer.h"

namespace ks::test {
namespace check_under_faults {

using ::testing::Contains;
using ::testing::Each;
using ::testing::Pair;
using ::testing::SizeIs;

class CheckUnderLayer : public UnderLayer {
 protected:
  Outcome check(const std::string& modes, std::vector<std::string> arguments,
                std::vector<std::string> environment = {}) {
    arguments.insert(arguments.begin(), "check");
    environment.push_back("KS_LAYER=" + modes);
    return kernelscope(arguments, environment);
  }

  Outcome interop(const std::string& modes, std::vector<std::string> arguments = {"--json"}) {
    arguments.emplace_back("--interop");
    return check(modes, arguments, {display().variable(), "KS_GL_API=glx"});
  }
};

// "passed", "skipped: REASON" or "KIND: MESSAGE", by the name of the case.
std::map<std::string, std::string> casesOf(const Outcome& outcome) {
  std::map<std::string, std::string> cases;
  const auto report = nlohmann::json::parse(outcome.out);
  for (const auto& entry : report["cases"]) {
    std::string text = entry["status"];
    if (entry.contains("reason")) text += ": " + entry.value("reason", "");
    for (const auto& finding : entry["findings"])
      text = finding.value("kind", "") + ": " + finding.value("message", "");
    cases[entry["scene"]] = text;
  }
  return cases;
}

TEST_F(CheckUnderLayer, ADriverThatCrashesHangsOrIsLostFailsOneSceneAndTheOthersStillRun) {
  for (const auto& [fault, finding] :
       {std::pair{"crash=drift", "crash: "}, {"hang=drift", "timeout: "}, {"lose=drift", "(-5)"}}) {
    const Outcome outcome = check(fault, {drift, gradient, "--json", "--jobs=1", "--timeout=0.6"});
    EXPECT_EQ(outcome.code, 1);
    EXPECT_THAT(casesOf(outcome), ElementsAre(Pair("drift", HasSubstr(finding)), Pair("gradient", "passed")));
  }
}

TEST_F(CheckUnderLayer, InteropPassesEveryStepOnGlxAndEglWhereSharingWorks) {
  const Outcome outcome =
      check("share,events",
            {"--interop", "--json", "--junit", scratch.path("j.xml"), "--html", scratch.path("p.html")},
            {display().variable()});
  EXPECT_EQ(outcome.code, 0) << outcome.out;
  EXPECT_THAT(casesOf(outcome), AllOf(SizeIs(26), Each(Pair(::testing::_, "passed"))));
  for (const char* file : {"j.xml", "p.html"}) {
    EXPECT_THAT(readFile(scratch.path(file)), AllOf(HasSubstr("(emulated sharing)"),
                                                    HasSubstr("EGL: texture ordering, by cl_khr_gl_event")));
  }
}

TEST_F(CheckUnderLayer, InteropReportsTheDriversTheFailingCallAndItsCode) {
  const Outcome outcome = interop("share,fail=clCreateFromGLTexture:-60", {});
  EXPECT_EQ(outcome.code, 1);
  for (const char* line : {"context: GLX\n", "OpenGL renderer: llvmpipe",
                           "OpenGL version: ", "OpenCL driver: ", " cl_khr_gl_sharing\n",
                           "passed   GLX: buffer resizing, by glFinish and clFinish\n",
                           "failed   GLX: texture, by glFinish and clFinish\n",
                           "clCreateFromGLTexture failed with CL_INVALID_GL_OBJECT (-60)\n",
                           "the device does not list cl_khr_gl_event\n", "4 passed, 3 failed, 6 skipped"})
    EXPECT_THAT(outcome.out, HasSubstr(line));
}

TEST_F(CheckUnderLayer, InteropNoticesZerosAndGlEventsThatOrderNothing) {
  auto cases = casesOf(interop("share,zeros=textures"));
  EXPECT_THAT(cases["GLX: texture, by glFinish and clFinish"], HasSubstr("all are zero"));
  EXPECT_EQ(cases["GLX: buffer, by glFinish and clFinish"], "passed");
  cases = casesOf(interop("share,events=false"));
  for (const std::string kind : {"buffer", "texture"}) {
    EXPECT_EQ(cases["GLX: " + kind + " ordering, by glFinish and clFinish"], "passed");
    EXPECT_THAT(cases["GLX: " + kind + " ordering, by cl_khr_gl_event"], HasSubstr("did not take turns"));
  }
}

TEST_F(CheckUnderLayer, InteropNamesTheCallThatCrashesOrHangsAndGoesOn) {
  auto cases = casesOf(interop("share,crash=clCreateFromGLBuffer"));
  EXPECT_THAT(cases, SizeIs(13));
  EXPECT_EQ(cases["GLX: buffer, by glFinish and clFinish"],
            "crash: the process died in clCreateFromGLBuffer (Segmentation fault)");
  EXPECT_EQ(cases["GLX: texture ordering, by glFinish and clFinish"], "passed");
  const Outcome hung = interop("share,hang=clGetGLContextInfoKHR", {"--json", "--timeout=0.5"});
  EXPECT_EQ(hung.code, 1);
  EXPECT_THAT(casesOf(hung),
              ElementsAre(Pair("GLX: context", "timeout: clGetGLContextInfoKHR did not return in 0.5 s")));
}

TEST_F(CheckUnderLayer, InteropSkipsWithTheReasonWhereNothingCanShareAndThatFailsTheRun) {
  const Outcome plain = check("", {"--interop", "--json"}, {display().variable(), "OPENCL_LAYERS"});
  EXPECT_EQ(plain.code, 1);
  EXPECT_THAT(casesOf(plain),
              AllOf(SizeIs(2), Each(Pair(::testing::_, HasSubstr("skipped: OpenGL runs on llvmpipe")))));
  const Outcome blind = check("share", {"--interop", "--json"});
  EXPECT_EQ(blind.code, 1);
  EXPECT_THAT(casesOf(blind), Contains(Pair("GLX: context", HasSubstr("skipped: cannot open a window"))));
  expectMessage(check("share", {"--interop", "particles"}), 2, "runs no scene");
}

}  // namespace check_under_faults
}  // namespace ks::test
