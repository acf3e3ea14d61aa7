#include <fstream>
#include <nlohmann/json.hpp>

#include "base/stopwatch.h"
#include "base/text.h"
#include "support/tiny_course.h"

namespace ks::test {
namespace learn {

class Learn : public ::testing::Test {
 protected:
  std::vector<std::string> command(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), {"learn", "--course", course, "--dir", scratch.path("answers")});
    return arguments;
  }
  Outcome learn(const std::vector<std::string>& arguments,
                const std::vector<std::string>& environment = {}) const {
    return kernelscope(command(arguments), environment);
  }
  Outcome checkDoubling(const std::string& code) const {
    scratch.write("answers/2-double.cl", code);
    return learn({"1", "--check"});
  }
  nlohmann::json list() const { return nlohmann::json::parse(learn({"--list", "--json"}).out); }

  Scratch scratch;
  std::string course = writeTinyCourse(scratch);
  std::string answer = scratch.path("answers/2-double.cl");
};

TEST_F(Learn, WithNoDisplayTheCourseThatIsBuiltInOpensAsText) {
  const Outcome opened = kernelscope({"learn"}, {"XDG_DATA_HOME=" + scratch.path()});
  EXPECT_EQ(opened.code, 0) << opened.err;
  EXPECT_THAT(opened.out, AllOf(HasSubstr("Lesson 1 of"), HasSubstr(scratch.path("kernelscope/course/01-")),
                                HasSubstr("kernelscope learn 1 --check"), Not(HasSubstr("Hint:"))));
}

TEST_F(Learn, ALessonFailsAsHandedOutWithPicturesThenPassesAndTheNextOpens) {
  EXPECT_EQ(list()["lessons"][0]["status"], "new");
  const Outcome failed = learn({"--check"});
  EXPECT_EQ(failed.code, 1);
  const std::string pictures = scratch.path("answers/2-double-difference.png");
  EXPECT_THAT(failed.err, AllOf(HasSubstr(answer + ":11:"), HasSubstr("out[1]"), HasSubstr("work-item")));
  EXPECT_THAT(failed.out, HasSubstr(pictures));
  EXPECT_GT(readBitmap(pictures).size.width, 3 * 20);
  EXPECT_EQ(list()["lessons"][0]["status"], "started");

  writeFile(answer, learn({"--solution"}).out);
  const Outcome passed = learn({"--check", "--json"});
  EXPECT_EQ(passed.code, 0) << passed.out;
  EXPECT_EQ(nlohmann::json::parse(passed.out)["status"], "passed");
  EXPECT_FALSE(isFile(pictures));
  EXPECT_EQ(list()["next"], 2);
  EXPECT_THAT(learn({}).out,
              AllOf(HasSubstr("Lesson 2 of 2: Painting"), HasSubstr("enqueueAcquireGLObjects")));
}

TEST_F(Learn, HintsOpenOneAtATimeAndAreRemembered) {
  EXPECT_THAT(learn({"--hint"}).out, AllOf(HasSubstr("Multiply."), Not(HasSubstr("By two."))));
  EXPECT_THAT(learn({"--hint"}).out,
              AllOf(HasSubstr("Multiply."), HasSubstr("By two."), HasSubstr("--solution")));
  EXPECT_EQ(list()["lessons"][0]["hints_opened"], 2);
}

TEST_F(Learn, AnEmptyAnswerARenamedKernelAndAChangedSignatureAreToldWhatToDo) {
  for (const auto& [code, advice] : std::vector<std::pair<std::string, std::string>>{
           {" \n", "delete the file and open lesson 1 again"},
           {"// only a comment\n", "put it back, as 'kernel void twice(global int* out, int offset)"},
           {"\nkernel void mine(global int* out) {}", ":2: error: the lesson runs a kernel named 'twice'"},
           {"kernel void twice(global float* out, int offset) {}",
            "put back 'kernel void twice(global int* out, int offset)'"}}) {
    const Outcome outcome = checkDoubling(code);
    EXPECT_EQ(outcome.code, 1);
    EXPECT_THAT(outcome.err, AllOf(HasSubstr(advice), Not(HasSubstr(course + "/"))));
    EXPECT_EQ(readFile(answer), code);
  }
}

TEST_F(Learn, BadUsageIsExit2AndWritesNothing) {
  for (const std::vector<std::string>& arguments :
       std::vector<std::vector<std::string>>{{"0", "--check"},
                                             {"3"},
                                             {"--list", "--hint"},
                                             {"--csv", "x.csv"},
                                             {"--check", "--timeout=soon"},
                                             {"--grade", scratch.path("nobody")},
                                             {"--grade", course, "--csv", scratch.path("no/x.csv")}}) {
    EXPECT_EQ(learn(arguments).code, 2) << join(arguments, " ");
  }
  EXPECT_THAT(scratch.names(), ElementsAre("course"));
}

TEST_F(Learn, WithoutOclgrindALessonAboutRacesIsNotPassed) {
  scratch.write("course/2-double.cl", readFile(course + "/2-double.cl") + "//@ check races\n");
  scratch.write("answers/2-double.cl", kRightDoubling);
  // The linker is all that a CPU device needs from the PATH.
  fs::create_symlink("/usr/bin/ld", ensureFolder(scratch.path("bin")) / "ld");
  const Outcome outcome = learn({"1", "--check"}, {"PATH=" + scratch.path("bin")});
  EXPECT_EQ(outcome.code, 3);
  EXPECT_THAT(outcome.out, HasSubstr("Oclgrind, which is not installed"));
  EXPECT_EQ(list()["passed"], 0);
}

TEST_F(Learn, WatchChecksEachSaveInPlaceOrByRenameAndASaveEndsAnEndlessLoop) {
  scratch.write("answers/2-double.cl", "");
  std::vector<std::string> arguments = command({"1", "--watch", "--timeout=3600"});
  arguments.insert(arguments.begin(), programPath());
  Process watcher(arguments);
  const auto waitFor = [&](const char* words) {
    for (const Stopwatch waited; (watcher.output() + watcher.errors()).find(words) == std::string::npos;)
      ASSERT_TRUE(!watcher.waitFor(0.02) && waited.elapsedMs() < 120'000)
          << watcher.output() << watcher.errors();
  };
  waitFor("the answer is empty");
  std::ofstream(answer) << "kernel void mine(global int* out) {}";
  waitFor("rename 'mine'");
  writeFile(answer, kEndlessDoubling);
  watcher.waitFor(0.5);
  writeFile(answer, kRightDoubling);
  waitFor("passed.");
  EXPECT_EQ(list()["passed"], 1);
}

TEST_F(Learn, AClassIsMarkedByTheCoursesChecksWhateverItsAnswersDo) {
  const std::string constant = doublingKernel("out[i] = 2 * i + 1;");
  const std::vector<std::pair<std::string, std::string>> answers{
      {"crash", kCrashingDoubling},
      {"loop", kEndlessDoubling},
      {"=cheat", "//@ buffer int out[1]\n//@ check out range=0..9\n" + constant},
      {"twin <a>", kCrashingDoubling},
      {"right", kRightDoubling}};
  std::vector<std::string> arguments{
      "--timeout=2", "--json", "--csv", scratch.path("marks.csv"), "--junit", scratch.path("marks.xml"),
      "--grade"};
  for (const auto& [name, code] : answers)
    arguments.push_back(fs::path(scratch.write("class/" + name + "/2-double.cl", code)).parent_path() / "");
  scratch.write("class/=cheat/progress.toml",
                "version = 1\n[lessons]\n'10-paint.cl' = { passed = true, hints = 0 }");

  const Outcome outcome = learn(arguments);
  EXPECT_EQ(outcome.code, 0) << outcome.err;
  EXPECT_EQ(readFile(scratch.path("marks.csv")), R"(student,passed,total,2-double,10-paint
crash,0,2,failed,missing
loop,0,2,failed,missing
'=cheat,0,2,failed,missing
twin <a>,0,2,failed,missing
right,1,2,passed,missing
)");
  const nlohmann::json students = nlohmann::json::parse(outcome.out)["students"];
  const auto firstFinding = [&](int student) { return students[student]["lessons"][0]["findings"][0]; };
  EXPECT_EQ(firstFinding(1)["kind"], "timeout");
  EXPECT_EQ(firstFinding(2)["kind"], "wrong-value");
  EXPECT_EQ(firstFinding(3)["kind"], "crash");
  EXPECT_EQ(firstFinding(3)["file"], scratch.path("class/twin <a>/2-double.cl"));
  EXPECT_THAT(readFile(scratch.path("marks.xml")),
              AllOf(HasSubstr("twin &lt;a"), HasSubstr("failures=\"9\"")));
  const fs::recursive_directory_iterator files(scratch.path("class"));
  EXPECT_EQ(std::distance(begin(files), end(files)), 2 * answers.size() + 1);

  EXPECT_EQ(learn({"2", "--grade", scratch.path("class/right")}).out,
            "student,passed,total,10-paint\nright,0,1,missing\n");
}

}  // namespace learn
}  // namespace ks::test
