#include "course/grading.h"
#include "course/host_code.h"
#include "course/workbook.h"
#include "support/tiny_course.h"

namespace ks::test {
namespace course {

using Kind = TextBlock::Kind;

constexpr const char* kText = R"(// A title
// Prose that
// goes on, with `code`:
//   int a;
//     int b;
//
// Hint: One.
//
//   secret();
//
// - an item
//   that goes on
// - another
// hint: Two.
//@ run draw
// Hint: below the text, this is only a comment
)";

TEST(LessonText, HasATitleProseCodeListsAndHints) {
  const LessonText text = parseLessonText(kText, "a.cl");
  EXPECT_EQ(text.title, "A title");
  EXPECT_EQ(text.body, (Passage{{Kind::Prose, "Prose that goes on, with `code`:"},
                                {Kind::Code, "int a;\n  int b;"},
                                {Kind::ListItem, "an item that goes on"},
                                {Kind::ListItem, "another"}}));
  EXPECT_THAT(text.hints, ElementsAre(Passage{{Kind::Prose, "One."}, {Kind::Code, "secret();"}},
                                      Passage{{Kind::Prose, "Two."}}));
}

TEST(LessonText, TheHandoutLacksOnlyTheHints) {
  const LessonText text = parseLessonText(kText, "a.cl");
  EXPECT_THAT(text.handout, AllOf(Not(HasSubstr("One.")), Not(HasSubstr("secret")), Not(HasSubstr("Two.")),
                                  HasSubstr("// - another\n//@ run draw\n// Hint: below")));
  EXPECT_EQ(parseLessonText(text.handout, "a.cl").body, text.body);
}

TEST(LessonText, RefusesAFileWithNoTitleAndHostCodeThatWeDoNotHave) {
  EXPECT_THAT(refusal([] { parseLessonText("//@ run draw\n", "a.cl"); }),
              HasSubstr("a.cl:1: error: a lesson opens"));
  EXPECT_THAT(refusal([] { parseLessonText("// T\n//\n// Host code: rays\n", "a.cl"); }),
              AllOf(HasSubstr("a.cl:3"), HasSubstr("'sharing'")));
}

TEST(HostCode, EachStepIsAWholeFunctionOfOursThatMakesItsCall) {
  const std::vector<std::string> calls{"BufferGL(", "enqueueAcquireGLObjects(", "enqueueNDRangeKernel(",
                                       "enqueueReleaseGLObjects("};
  ASSERT_EQ(sharingSteps().size(), calls.size());
  for (std::size_t i = 0; i < calls.size(); ++i) {
    const HostStep& step = sharingSteps()[i];
    const std::string source(step.source);
    EXPECT_THAT(source, HasSubstr(calls[i]));
    EXPECT_EQ(std::ranges::count(source, '{'), std::ranges::count(source, '}'));
    EXPECT_THAT(readFile(fs::path(fixture("../..")) / step.file), HasSubstr(source));
  }
}

class TinyCourse : public ::testing::Test {
 protected:
  Workbook workbook() const { return {Course(folder), scratch.path("answers")}; }
  std::string whyRefused() const {
    return refusal([&] { Course{folder}; });
  }

  Scratch scratch;
  std::string folder = writeTinyCourse(scratch);
};

TEST_F(TinyCourse, NumbersSortNaturallyAndHiddenFilesAreNoLessons) {
  scratch.write("course/._2-double.cl", std::string(3, '\0'));
  const Course course(folder);
  ASSERT_EQ(course.lessons().size(), 2);
  EXPECT_EQ(course.find("1").fileName, kDoubleLesson);
  EXPECT_EQ(course.find("10-paint").number, 2);
  for (const char* missing : {"0", "3", "-1", "1.5", ""})
    EXPECT_THAT(refusal([&] { course.find(missing); }), HasSubstr("from 1 to 2"));
}

TEST_F(TinyCourse, ALessonSavedOnWindowsReadsTheSame) {
  const LessonText clean = Course(folder).lessons()[0].text;
  std::string saved = "\xEF\xBB\xBF\r\n";
  for (const char c : readFile(folder + "/2-double.cl")) saved += c == '\n' ? " \r\n" : std::string(1, c);
  scratch.write("course/2-double.cl", saved);
  const LessonText text = Course(folder).lessons()[0].text;
  EXPECT_EQ(text.title, clean.title);
  EXPECT_EQ(text.body, clean.body);
  EXPECT_EQ(text.hints, clean.hints);
}

TEST_F(TinyCourse, EveryUnfitLessonIsNamedWithWhatItLacks) {
  scratch.write("course/3-unchecked.cl", "// T\n//@ check with seed=2\n");
  scratch.write("course/4-unsolved.cl", "// T\n//@ check races\n");
  scratch.write("course/5-astray.cl", "// T\n//@ check screen against=\"gone.cl\"\n");
  scratch.write("course/solutions/5-astray.cl", "");
  EXPECT_THAT(whyRefused(), AllOf(HasSubstr("3-unchecked.cl: error: the lesson has no check"),
                                  HasSubstr("4-unsolved.cl: error: the lesson has no solution"),
                                  HasSubstr("cannot find 'gone.cl'")));
  fs::remove_all(folder);
  EXPECT_THAT(whyRefused(), HasSubstr("cannot read the course's folder"));
  ensureFolder(folder);
  EXPECT_THAT(whyRefused(), HasSubstr("no lessons"));
}

TEST_F(TinyCourse, AnAnswerAndItsIncludesAreWrittenOnceAndSurviveAnUpgrade) {
  const Workbook first = workbook();
  const fs::path answer = first.handOut(first.course().find("2"));
  EXPECT_EQ(readFile(scratch.path("answers/paint/red.h")), readFile(folder + "/paint/red.h"));
  writeFile(answer, "");
  scratch.write("answers/paint/red.h", "mine too");
  scratch.write("course/10-paint.cl", readFile(folder + "/10-paint.cl") + "// new\n");
  const Workbook upgraded = workbook();
  EXPECT_EQ(readFile(upgraded.handOut(upgraded.course().find("2"))), "");
  EXPECT_EQ(readFile(scratch.path("answers/paint/red.h")), "mine too");
  EXPECT_THAT(refusal([&] { Workbook(Course(folder), folder + "/."); }),
              HasSubstr("holds the course itself"));
}

TEST_F(TinyCourse, ProgressOfVersion1IsReadAndTwoProgramsKeepEachOthersChanges) {
  const std::string stored = readFile(fixture("progress-v1.toml"));
  EXPECT_EQ(formatProgress(parseProgress(stored, "")), stored);
  const std::string path = scratch.write("answers/progress.toml", stored);
  Workbook window = workbook();
  Workbook terminal = workbook();
  EXPECT_EQ(window.nextLesson().number, 2);
  for (int i = 0; i < 3; ++i) window.openHint(window.course().find("1"));
  terminal.notePass(terminal.course().find("2"));
  EXPECT_EQ(parseProgress(readFile(path), path),
            (CourseProgress{
                {kDoubleLesson, {true, 2}}, {kPaintLesson, {true, 0}}, {"retired lesson.cl", {false, 3}}}));
  EXPECT_THAT(terminal.takeWarnings(), IsEmpty());
}

TEST_F(TinyCourse, ADamagedProgressFileIsKeptAsideAndANewerOneIsLeftAlone) {
  for (const char* damaged : {"", "\xFF\x01{", "version = 1", "version = 1\n[lessons]\na = { passed = 7 }"}) {
    scratch.write("answers/progress.toml", damaged);
    const std::vector<Diagnostic> warnings = workbook().takeWarnings();
    ASSERT_EQ(warnings.size(), 1) << damaged;
    EXPECT_THAT(warnings[0].message,
                AllOf(HasSubstr("progress-damaged"), HasSubstr("check each lesson again")));
  }
  EXPECT_EQ(readFile(scratch.path("answers/progress-damaged-2.toml")), "\xFF\x01{");

  const std::string path = scratch.write("answers/progress.toml", "version = 2\nlessons = 5\n");
  Workbook older = workbook();
  older.notePass(older.course().find("1"));
  EXPECT_EQ(older.passedCount(), 1);
  EXPECT_THAT(older.takeWarnings().at(0).message, HasSubstr("later Kernelscope"));
  EXPECT_EQ(readFile(path), "version = 2\nlessons = 5\n");
}

TEST_F(TinyCourse, NamesStayTextInTheCsv) {
  const Course course(folder);
  std::vector<StudentMarks> students;
  for (const char* name : {"=1+1", "+a", "-b", " @c", "O\"Neil, Jo", "a;=b"})
    students.push_back({name, {}, {Mark{}, Mark{{.skipReason = "no Oclgrind"}}}});
  EXPECT_EQ(formatMarksCsv(course.lessons(), students), R"(student,passed,total,2-double,10-paint
'=1+1,1,2,passed,skipped
'+a,1,2,passed,skipped
'-b,1,2,passed,skipped
' @c,1,2,passed,skipped
"O""Neil, Jo",1,2,passed,skipped
"a;=b",1,2,passed,skipped
)");
}

}  // namespace course
}  // namespace ks::test
