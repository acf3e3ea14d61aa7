#include "course/answer_files.h"
#include "course/host_code.h"
#include "course/mark_sheets.h"
#include "course/marking_scheme.h"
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

TEST(LessonText, HasAChapterNumberedListsAndFigures) {
  const LessonText text = parseLessonText(R"(// T
//
// Chapter: Sums
//
// Count up to
// 1. Then:
// 1. one, up to
//    3. And on
// 2. two
//
// Figure: a round
// of sums.
//
//   start | (3) 1
//   [4] .
//
//   code();
//
// Figure: tree.PNG A tree.
)",
                                          "a.cl");
  EXPECT_EQ(text.chapter, "Sums");
  ASSERT_EQ(text.body, (Passage{{Kind::Prose, "Count up to 1. Then:"},
                                {Kind::ListItem, "one, up to 3. And on", 1},
                                {Kind::ListItem, "two", 2},
                                {Kind::Figure, "a round of sums.", 0, "start | (3) 1\n[4] ."},
                                {Kind::Code, "code();"},
                                {Kind::Figure, "A tree.", 0, "", "tree.PNG"}}));
  const std::vector<FigureRow> rows = rowsOf(text.body[3]);
  EXPECT_EQ(rows.at(0).label + rows[0].cells.at(0).text + rows.at(1).cells.at(0).text, "start34");
  EXPECT_EQ(rows[0].cells[0].style, FigureRow::Style::Second);
  EXPECT_EQ(rows[1].cells[0].style, FigureRow::Style::Marked);
  EXPECT_EQ(rows[1].cells.at(1).style, FigureRow::Style::Empty);
  EXPECT_THAT(formatPassage(text.body), AllOf(HasSubstr("  2. two\n"), HasSubstr("    [4] .\n")));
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

TEST_F(TinyCourse, AnAnswerIncludesTheCoursesHeadersAndItsOwnFilesAndNothingElse) {
  const Course course(folder);
  const auto textOf = [&](const std::string& code) {
    const std::string path = scratch.write("class/ada/10-paint.cl", code);
    return readAnswerScene(course.find("2"), answerOnDisk(path))->source.text();
  };
  EXPECT_THAT(textOf("#include \"paint/red.h\"\n"), HasSubstr("(1, 0, 0, 1)"));
  scratch.write("class/ada/paint/red.h", "#define RED tampered\n");
  scratch.write("class/ada/mine.h", "#include \"paint/red.h\"\nint mine;\n");
  EXPECT_THAT(textOf("#include \"mine.h\"\n"), AllOf(HasSubstr("int mine"), Not(HasSubstr("tampered"))));

  const std::string other = portablePath(scratch.write("class/ben/10-paint.cl", "int theirs;\n"));
  for (const std::string& name :
       {std::string("../ben/10-paint.cl"), other, std::string("../../course/solutions/10-paint.cl")}) {
    EXPECT_THAT(refusal([&] { textOf("\n#include \"" + name + "\"\n"); }),
                AllOf(HasSubstr("10-paint.cl:2"), HasSubstr("outside the answer's folder")));
  }
  EXPECT_THAT(refusal([&] { textOf("#include \"solutions/10-paint.cl\"\n"); }), HasSubstr("cannot find"));
  for (const char* spelling : {"#/**/include", "/**/#include", "%:include", "#inc\\\nlude", "#import"})
    EXPECT_THAT(refusal([&] { textOf(fmt::format("{} \"{}\"\n", spelling, other)); }), HasSubstr("plainly"))
        << spelling;
}

TEST_F(TinyCourse, ASchemeOfVersion1IsReadAndEachFaultInOneIsNamedAtItsLine) {
  std::vector<Lesson> lessons = Course(folder).lessons();
  applyMarkingScheme(readTextFile(fixture("marking-v1.toml")), "m.toml", lessons);
  EXPECT_EQ(lessons[0].weight, 2.5);
  EXPECT_EQ(lessons[0].hiddenCases.at(0).settings.at("offset"), "9");
  for (const auto& [line, cause] : std::vector<std::pair<std::string, std::string>>{
           {"2-duoble = { weight = 1 }", "did you mean '2-double'"},
           {"1 = { wieght = 1 }", "did you mean 'weight'"},
           {"1 = { weight = -1 }", "from 0"},
           {"1 = { hidden = 'offset=2' }", "is a list"},
           {"1 = { hidden = ['ofset=2'] }", "did you mean 'offset'"}}) {
    const std::string text = "version = 1\n[lessons]\n" + line;
    EXPECT_THAT(refusal([&] { applyMarkingScheme(text, "m.toml", lessons); }),
                AllOf(HasSubstr("m.toml:3"), HasSubstr(cause)));
  }
}

TEST(FeedbackPages, HaveNamesThatStayInTheirFolderAndDiffer) {
  EXPECT_THAT(feedbackFileNames({{"../a"}, {"Index"}, {"a b", "7"}, {"A/b", "7"}, {"Zoë"}}),
              ElementsAre("___a.html", "Index-2.html", "a_b_7.html", "A_b_7-2.html", "Zoë.html"));
}

TEST_F(TinyCourse, NamesStayTextInTheCsv) {
  ClassMarks marks{Course(folder).lessons()};
  for (const char* name : {"=1+1", "+a", "-b", " @c", "O\"Neil, Jo", "a;=b"}) {
    marks.students.push_back({name});
    marks.marks.push_back({Mark{}, Mark{{.skipReason = "no Oclgrind"}}});
  }
  EXPECT_EQ(formatMarksCsv(marks), R"(student,passed,total,2-double,10-paint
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
