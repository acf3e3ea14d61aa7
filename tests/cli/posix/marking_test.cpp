// A teacher's side of `learn`: exports, schemes, feedback, and a course without its solutions.
#include "support/tiny_course.h"
#include "support/zip_writer.h"

namespace ks::test {
namespace marking {

class Marking : public ::testing::Test {
 protected:
  Outcome learn(std::vector<std::string> arguments, const std::vector<std::string>& environment = {}) const {
    arguments.insert(arguments.begin(), {"learn", "--course", course, "--dir", scratch.path("answers")});
    return kernelscope(arguments, environment);
  }
  Outcome check(const std::string& code, const std::vector<std::string>& environment = {}) const {
    scratch.write("answers/2-double.cl", code);
    return learn({"1", "--check"}, environment);
  }
  void addToLesson(const std::string& lines) const {
    scratch.write("course/2-double.cl", readFile(course + "/2-double.cl") + lines);
  }
  // The linker is all that a CPU device needs from the PATH.
  std::vector<std::string> withNoTools() const {
    if (!isFile(scratch.path("bin/ld")))
      fs::create_symlink("/usr/bin/ld", ensureFolder(scratch.path("bin")) / "ld");
    return {"PATH=" + scratch.path("bin"), "CC"};
  }

  Scratch scratch;
  std::string course = writeTinyCourse(scratch);
  std::string serial = doublingKernel("if (i == 0) for (int k = 0; k < 20; ++k) out[k] = 2 * k + offset;");
};

TEST_F(Marking, AnExportGetsIdsScoresHiddenCasesFlagsAndAPageForEachStudent) {
  fs::copy(fixture("marking-v1.toml"), course + "/marking.toml");
  const std::string zip = scratch.write(
      "export.zip", zipOf({{"=<b>ada_1_51_2-double (1).cl", kRightDoubling},
                           {"ben_LATE_2_52_2-Double.cl.txt", "// Mine\r\n" + kRightDoubling},
                           {"cy_3_53_2-double.cl", doublingKernel("out[i] = 2 * i + (offset == 1 ? 1 : 7);")},
                           {"di_4_54_2-double.cl", kRightDoubling},
                           {"di_4_55_2-double-1.cl", kRightDoubling},
                           {"ed_5_56_2-double.cl",
                            doublingKernel("for (int k = 0; k < 9999; ++k) printf(\"%90d<i>\\n\", i);")}}));
  const Outcome outcome = learn({"--timeout=30", "--grade", zip, "--feedback", scratch.path("pages")});
  EXPECT_EQ(outcome.code, 0) << outcome.err;
  EXPECT_EQ(outcome.out, R"(student,id,passed,total,score,out_of,2-double,10-paint
'=<b>ada,1,1,2,2.5,3.5,passed,missing
ben,2,1,2,2.5,3.5,passed,missing
cy,3,0,2,0,3.5,failed,missing
di,4,0,2,0,3.5,failed,missing
ed,5,0,2,0,3.5,failed,missing
)");
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("2-double (1).cl: warning: this is marked as"),
                                 HasSubstr("none is marked: '2-double.cl', '2-double-1.cl'"),
                                 HasSubstr("(1) and ben (2) handed in identical answers to 2-double")));
  EXPECT_THAT(readFile(scratch.path("pages/cy_3.html")),
              AllOf(HasSubstr("hidden case 1"), HasSubstr("<img"), Not(HasSubstr("offset=9")),
                    Not(HasSubstr(scratch.path()))));
  EXPECT_THAT(readFile(scratch.path("pages/ed_5.html")), Not(HasSubstr("It printed")));
  EXPECT_THAT(readFile(scratch.path("pages/__b_ada_1.html")),
              AllOf(HasSubstr("=&#60;b&#62;ada"), Not(HasSubstr("ben (2)"))));
  EXPECT_THAT(readFile(scratch.path("pages/index.html")), HasSubstr("none is marked"));
  EXPECT_THAT(readFile(scratch.path("pages/index.html")),
              AllOf(HasSubstr("identical answers"), Not(HasSubstr("<b>"))));
}

TEST_F(Marking, ACoursesSolutionsPassAndItsGapsDoNot) {
  scratch.write("course/solutions/10-paint.cl", R"(#include "paint/red.h"
    kernel void paint(global float4* screen, int2 resolution) {
      screen[get_global_id(1) * resolution.x + get_global_id(0)] = RED;
    })");
  EXPECT_EQ(
      learn({"--grade", course + "/solutions", course}).out,
      "student,passed,total,2-double,10-paint\nsolutions,2,2,passed,passed\ncourse,0,2,failed,failed\n");
}

TEST_F(Marking, ACourseThatIsHandedOutHasNoSolutionAndStillChecks) {
  fs::copy(fixture("marking-v1.toml"), course + "/marking.toml");
  scratch.write("course/old/2-double.cl", kRightDoubling);
  const Outcome made = learn({"--hand-out", scratch.path("public")});
  ASSERT_EQ(made.code, 0) << made.err;
  EXPECT_THAT(learn({"--hand-out", scratch.path("public")}).err, HasSubstr("new or empty folder"));
  course = scratch.path("public");
  for (const auto& entry : fs::recursive_directory_iterator(course)) {
    if (!isFile(entry)) continue;
    EXPECT_THAT(readFile(entry), AllOf(Not(HasSubstr("2 * i")), Not(HasSubstr("offset=9")))) << entry;
  }
  const Outcome wrong = check(doublingKernel("out[i] = 2 * i + 1;"));
  EXPECT_EQ(wrong.code, 1);
  EXPECT_THAT(wrong.err, HasSubstr("the solution has 7"));
  EXPECT_EQ(check(kRightDoubling).code, 0);
  EXPECT_THAT(learn({"1", "--solution"}).err, HasSubstr("without its solutions"));
}

TEST_F(Marking, ThePlainVersionIsTheCoursesAndNotTheStudents) {
  scratch.write("course/2-double.cl", R"(// T
//@ param int offset = 1
//@ param bool plain = false
//@ buffer int out[20]
//@ run twice
//@ check out against=self(plain=true)
)" + kRightDoubling);
  EXPECT_EQ(check(kRightDoubling).code, 0);
  EXPECT_EQ(check(doublingKernel("out[i] = offset;")).code, 1);

  addToLesson("//@ check out against=\"solutions/2-double.cl\" frames=4\n");
  ASSERT_EQ(learn({"--hand-out", scratch.path("public")}).code, 0);
  course = scratch.path("public");
  EXPECT_EQ(check(kRightDoubling).code, 0);
  for (const char* wrongFrame : {"1", "3"}) {
    const Outcome outcome =
        check(fmt::format("kernel void twice(global int* out, int offset, uint frame) {{ "
                          "out[get_global_id(0)] = 2 * get_global_id(0) + offset + (frame == {}); }}",
                          wrongFrame));
    EXPECT_THAT(outcome.err, HasSubstr("the solution has")) << wrongFrame;
  }
}

TEST_F(Marking, ALazyMethodFailsWithItsCountItsReasonAndAPicture) {
  addToLesson("//@ check cost twice stretch=2 \"Give each work-item one element\"\n");
  const Outcome lazy = check(serial);
  if (lazy.out.find("method was not checked") != std::string::npos) GTEST_SKIP() << lazy.out;
  EXPECT_EQ(lazy.code, 1);
  EXPECT_THAT(lazy.err, AllOf(HasSubstr("stretch=20, but the lesson allows no more than 2"),
                              HasSubstr("Give each work-item one")));
  EXPECT_GT(readBitmap(scratch.path("answers/2-double-count.png")).size.width, 100);
  const Outcome sound =
      check(doublingKernel("out[i] = 2 * i + offset; if (i == 3) printf(\"i is %d\\n\", i);"));
  EXPECT_EQ(sound.code, 0) << sound.err;
  EXPECT_THAT(sound.out, HasSubstr("printed:\ni is 3\n"));
  // Oclgrind cannot run this built-in function of Clang's.
  EXPECT_NE(
      check(doublingKernel(
                "if (i == 0 && __builtin_clz(offset)) for (int k = 0; k < 20; ++k) out[k] = 2 * k + offset;"))
          .code,
      0);
}

TEST_F(Marking, WithoutOclgrindALessonPassesOnItsValuesAndSaysSo) {
  addToLesson("//@ check cost twice stretch=2\n//@ check races optional\n");
  const Outcome checked = check(serial, withNoTools());
  EXPECT_EQ(checked.code, 0) << checked.out << checked.err;
  EXPECT_THAT(checked.out, HasSubstr("the method was not checked"));
  const Outcome graded = learn({"1", "--grade", scratch.path("answers")}, withNoTools());
  EXPECT_EQ(graded.code, 3);
  EXPECT_THAT(graded.out, HasSubstr("answers,1,1,passed"));
  EXPECT_THAT(graded.err, HasSubstr("the method was not checked"));
}

TEST_F(Marking, ATeachersHostLessonIsCompiledAndJudgedByItsHarness) {
  scratch.write("course/11-sum.c", "// Sums\n\nint sum(int a, int b) { return a; }\n");
  scratch.write("course/notes.c", "no lesson, since it has no harness");
  scratch.write("course/solutions/11-sum.c", "int sum(int a, int b) { return a + b; }\n");
  scratch.write("course/harness/spy.h", "#include <stdio.h>\n");
  scratch.write("course/harness/11-sum.c", R"(int sum(int, int);
    int main(void) { fputs(sum(2, 3) == 5 ? "held it adds\ndone\n" : "fail 3 it does not add\ndone\n", fopen("report", "w")); })");
  const auto checkSum = [&](const std::string& body, const std::vector<std::string>& environment = {}) {
    scratch.write("answers/11-sum.c", "\nint sum(int a, int b) {\n" + body + "}\n");
    const Outcome outcome = learn({"3", "--check", "--timeout=0.5"}, environment);
    return fmt::format("{}: {}{}", outcome.code, outcome.err, outcome.out);
  };
  EXPECT_THAT(checkSum("puts(\"hello\"); return b + a;"),
              AllOf(HasSubstr("0: "), HasSubstr("hello\n"), HasSubstr("it adds")));
  EXPECT_THAT(checkSum("return a;"),
              HasSubstr("1: " + scratch.path("answers/11-sum.c") + ":3: error: it does not add"));
  EXPECT_THAT(checkSum("return c;"), HasSubstr("1: " + scratch.path("answers/11-sum.c") + ":3:8: error: "));
  EXPECT_THAT(checkSum("return *(volatile int*)8;"), HasSubstr("the program crashed"));
  EXPECT_THAT(checkSum("for (;;) {}"), HasSubstr("did not finish in 3 s"));
  EXPECT_THAT(checkSum("for (;;) printf(\"%9000d\", a);"), HasSubstr("printed more than"));
  EXPECT_THAT(checkSum("return a + b;", withNoTools()),
              AllOf(HasSubstr("3: "), HasSubstr("needs a C compiler")));
}

}  // namespace marking
}  // namespace ks::test
