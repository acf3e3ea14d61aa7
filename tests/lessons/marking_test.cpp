// Each lesson's checks must tell a right answer from the handout, and from the mistakes that students make.

#include <kernelscope/check.h>

#include <algorithm>

#include "base/embedded.h"
#include "base/text.h"
#include "lesson_files.h"
#include "support/support.h"

namespace ks::test {
namespace marking {

using Kind = Finding::Kind;

// Made to the solution's text.
struct Edit {
  std::string from;
  std::string to;
};

struct Mistake {
  std::string what;
  Kind kind;
  std::vector<Edit> edits;
};

struct LessonCase {
  std::string name;
  std::vector<Kind> asHandedOut;  // any one of them, as devices differ
  std::vector<Mistake> mistakes;
};

void PrintTo(const LessonCase& lesson, std::ostream* out) {  // NOLINT(readability-identifier-naming)
  *out << lesson.name;
}

std::vector<LessonCase> lessonCases() {
  const std::string barrier = "barrier(CLK_LOCAL_MEM_FENCE);";
  const Kind wrong = Kind::WrongValue;
  std::vector<LessonCase> cases;
  const auto lesson = [&](const std::string& name, const std::vector<Kind>& asHandedOut) {
    cases.push_back({name, asHandedOut, {}});
  };
  const auto mistake = [&](const std::string& what, Kind kind, const std::vector<Edit>& edits) {
    cases.back().mistakes.push_back({what, kind, edits});
  };

  lesson("01-first-pixels", {wrong});
  mistake("the first case's height as a constant", wrong, {{"(float)y / resolution.y", "y / 37.0f"}});
  lesson("02-work-groups", {wrong});
  mistake("a row as long as a column", wrong, {{"* get_local_size(0)", "* get_local_size(1)"}});
  lesson("03-vectors", {wrong});
  mistake("negative light", wrong,
          {{"max(dot(normal, normalize(sun)), 0.0f)", "dot(normal, normalize(sun))"}});
  lesson("04-parameters-and-time", {wrong});
  mistake("ripples that close in", wrong, {{"- turns", "+ turns"}});
  lesson("05-mandelbrot", {wrong});
  mistake("one step too few", wrong, {{"n <= iterations", "n < iterations"}});
  lesson("06-porting-c", {Kind::Compile});
  mistake("both pointers global", Kind::Compile, {{", const Point* b", ", global const Point* b"}});
  lesson("07-macro-bug", {Kind::Compile});
  mistake("another short name", Kind::Compile, {{"GLASS_PANES", "edge"}});
  lesson("08-particles", {wrong});
  mistake("moving with the old velocity", wrong,
          {{"pos[i] += dt * vel[i];", ""}, {"  vel[i] +=", "  pos[i] += dt * vel[i];\n  vel[i] +="}});
  lesson("09-sharing", {wrong});
  mistake("scaling after converting", wrong,
          {{"convert_uchar4_sat(255 * ", "(uchar)255 * convert_uchar4_sat("}});
  lesson("10-half-bug", {Kind::Compile, wrong, Kind::NotANumber});
  mistake(
      "reading the bits as integers", wrong,
      {{"vload_half(shot * pixels + pixel, shots)", "((global const ushort*)shots)[shot * pixels + pixel]"}});
  lesson("11-ping-pong", {wrong});
  mistake("writing only the cells that change", wrong,
          {{"cells_next[y * columns + x] = moves_on ? next : mine;",
            "if (moves_on) cells_next[y * columns + x] = next;"}});
  lesson("12-races-and-atomics", {Kind::Race});
  mistake("testing, and then writing atomically", Kind::Race,
          {{"atomic_max(record, streak);", "if (streak > *record) atomic_xchg(record, streak);"}});
  lesson("13-local-memory", {wrong});
  mistake("the guard before the barrier", Kind::DivergentBarrier,
          {{barrier, "if (x >= resolution.x) return;\n" + barrier}});
  lesson("14-reduction", {wrong});
  mistake("no barrier between rounds", Kind::Race, {{"stride];\n    " + barrier, "stride];"}});
  lesson("15-vote-bug", {Kind::Race});
  mistake("the new barrier before the read", Kind::Race,
          {{"again = anyone_changed;\n    " + barrier, barrier + "\n    again = anyone_changed;"}});
  lesson("16-scan", {wrong});
  mistake("one barrier in a round", Kind::Race, {{"(int2)(0);\n    " + barrier, "(int2)(0);"}});
  lesson("17-coalescing", {wrong});
  mistake("moving the tile without turning it", wrong, {{"= tile[me][k]", "= tile[k][me]"}});
  lesson("18-divergence", {wrong});
  mistake("the matrix by columns", wrong, {{"dot(m.xy, p), dot(m.zw, p)", "dot(m.xz, p), dot(m.yw, p)"}});
  lesson("19-n-body", {wrong});
  mistake("no barrier before the next tile", Kind::Race, {{"here);\n    " + barrier, "here);"}});
  mistake("padding with the last body", wrong,
          {{"first + me < count ? pos[first + me] : (float4)(0)", "pos[min(first + me, count - 1)]"}});
  return cases;
}

Verdict mark(const std::string& lesson, const std::string& answer) {
  CheckOptions options;
  options.program = programPath();
  options.seconds = 60;
  options.measuresSpeed = false;
  options.isBeingEdited = true;
  return checkScene(makeScene({lesson + ".cl", answer}, lessonFile(lesson)), testDevice().index, options);
}

std::string editedSolution(const std::string& lesson, const std::vector<Edit>& edits) {
  std::string text = solutionFile(lesson).text;
  for (const Edit& edit : edits) {
    EXPECT_THAT(text, HasSubstr(edit.from));
    for (std::size_t at = 0; (at = text.find(edit.from, at)) != std::string::npos; at += edit.to.size())
      text.replace(at, edit.from.size(), edit.to);
  }
  return text;
}

bool finds(const Verdict& verdict, const std::vector<Kind>& kinds) {
  return std::ranges::any_of(
      verdict.findings, [&](const Finding& finding) { return std::ranges::count(kinds, finding.kind) > 0; });
}

std::vector<std::string> linesStarting(const std::string& text, std::string_view start) {
  std::vector<std::string> lines;
  for (const std::string_view line : split(text, '\n')) {
    if (trim(line).starts_with(start)) lines.emplace_back(line);
  }
  return lines;
}

using EveryLesson = ::testing::TestWithParam<LessonCase>;

// One test, so that the three share the solution's compiled kernels even when tests run side by side.
TEST_P(EveryLesson, PassesWithItsSolutionButNotAsHandedOutOrWithAMistake) {
  const LessonCase& lesson = GetParam();
  const Verdict handout = mark(lesson.name, lessonFile(lesson.name).text);
  const Verdict solved = mark(lesson.name, solutionFile(lesson.name).text);
  if (solved.status() == Verdict::Status::Skipped) GTEST_SKIP() << solved.explanation();
  EXPECT_EQ(solved.status(), Verdict::Status::Passed) << solved.explanation();
  EXPECT_TRUE(finds(handout, lesson.asHandedOut)) << handout.explanation();

  for (const Mistake& mistake : lesson.mistakes) {
    const Verdict verdict = mark(lesson.name, editedSolution(lesson.name, mistake.edits));
    EXPECT_TRUE(finds(verdict, {mistake.kind})) << mistake.what << ": " << verdict.explanation();
  }
}

INSTANTIATE_TEST_SUITE_P(Course, EveryLesson, ::testing::ValuesIn(lessonCases()));

TEST(ShippedLessons, AllHaveAMistakeThatIsTested) {
  std::vector<std::string> shipped;
  for (const EmbeddedFile& file : listEmbedded("kernels/lessons/"))
    shipped.push_back(fs::path(file.path).stem().string());
  std::vector<std::string> tested;
  for (const LessonCase& lesson : lessonCases()) {
    if (!lesson.mistakes.empty()) tested.push_back(lesson.name);
  }
  EXPECT_EQ(shipped, tested);
}

TEST(ShippedLessons, HaveOneGapSomeHintsAndTheDeclarationsOfTheirSolutions) {
  for (const LessonCase& lesson : lessonCases()) {
    SCOPED_TRACE(lesson.name);
    const std::string handout = lessonFile(lesson.name).text;
    const std::string solution = solutionFile(lesson.name).text;
    EXPECT_EQ(linesStarting(handout, "// TODO:").size(), 1U);
    EXPECT_THAT(linesStarting(solution, "// TODO:"), IsEmpty());
    EXPECT_THAT(linesStarting(handout, "// Hint:").size(), ::testing::AnyOf(2U, 3U));

    std::vector<std::string> declarations = linesStarting(handout, "//@");
    const std::string against = "against=\"solutions/" + lesson.name + ".cl\"";
    EXPECT_GT(std::erase_if(declarations,
                            [&](const std::string& line) { return line.find(against) != std::string::npos; }),
              0U);
    EXPECT_EQ(declarations, linesStarting(solution, "//@"));
  }
}

TEST(ShippedLessons, TheMacroLessonQuotesItsHeaderTruly) {
  const std::vector<std::string> quoted = linesStarting(lessonFile("07-macro-bug").text, "//   ");
  ASSERT_EQ(quoted.size(), 1U);
  EXPECT_THAT(SourceFile::fromEmbedded("kernels/lessons/include/lesson_glass.h").text,
              HasSubstr(quoted[0].substr(5)));
}

TEST(ShippedLessons, AcceptARightAnswerThatRoundsDifferently) {
  const Verdict neighboursFirst =
      mark("14-reduction", editedSolution("14-reduction", {{"stride = GROUP / 2; stride > 0; stride /= 2",
                                                            "stride = 1; stride < GROUP; stride *= 2"},
                                                           {"me < stride", "me % (2 * stride) == 0"}}));
  EXPECT_THAT(neighboursFirst.findings, IsEmpty()) << neighboursFirst.explanation();
  const Verdict withPower =
      mark("08-particles",
           editedSolution("08-particles", {{"gap / (r2 * sqrt(r2))", "gap * native_powr(r2, -1.5f)"}}));
  EXPECT_THAT(withPower.findings, IsEmpty()) << withPower.explanation();
}

// A device with cl_khr_fp16 compiles the handout. Rounding each sum to a half, which any device can do, is
// what it then computes.
TEST(ShippedLessons, TheHalfBugGivesWrongValuesWhereItCompiles) {
  const Verdict verdict =
      mark("10-half-bug",
           editedSolution("10-half-bug",
                          {{"sum += vload_half(shot * pixels + pixel, shots);",
                            "{ ushort bits; vstore_half(sum + vload_half(shot * pixels + pixel, shots), 0, "
                            "(half*)&bits); sum = vload_half(0, (half*)&bits); }"}}));
  EXPECT_TRUE(finds(verdict, {Kind::WrongValue})) << verdict.explanation();
}

}  // namespace marking
}  // namespace ks::test
