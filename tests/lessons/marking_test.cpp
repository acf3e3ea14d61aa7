// Each lesson's checks must tell a sound answer from the handout, from the mistakes that students make, and
// from the short cuts that they take. answers/NAME.toml has those, as edits of the solution.

#include <toml++/toml.h>

#include <algorithm>

#include "check/references.h"
#include "course/answer.h"
#include "lesson_files.h"
#include "support/support.h"

namespace ks::test {
namespace marking {

using Words = std::vector<std::string>;

const std::vector<Lesson>& shippedLessons() {
  static const Course course;
  return course.lessons();
}

Words wordsIn(toml::node_view<const toml::node> list) {
  Words words;
  for (std::size_t i = 0; list[i]; ++i) words.push_back(list[i].value_or(""));
  return words;
}

std::string editedSolution(const Lesson& lesson, toml::node_view<const toml::node> edits) {
  std::string text = lesson.solution.value().text;
  for (std::size_t i = 0; edits[i]; ++i) {
    const Words edit = wordsIn(edits[i]);
    EXPECT_THAT(text, HasSubstr(edit.at(0)));
    for (std::size_t at = 0; (at = text.find(edit[0], at)) != std::string::npos; at += edit[1].size())
      text.replace(at, edit[0].size(), edit.at(1));
  }
  return text;
}

class EveryLesson : public ::testing::TestWithParam<std::string> {
 protected:
  Verdict mark(const std::string& code) const {
    const auto read = [&](const fs::path& name) {
      return name == lesson.fileName ? std::optional(code) : std::nullopt;
    };
    return checkAnswer(lesson, {lesson.fileName, read}, testDevice().index, options);
  }

  // It must pass if no kind is given, and else have a finding of one of them.
  void expectFinding(const std::string& what, const std::string& code, const Words& kinds) const {
    const Verdict verdict = mark(code);
    const auto isExpected = [&](const Finding& finding) {
      return std::ranges::count(kinds, kindName(finding.kind)) > 0;
    };
    EXPECT_TRUE(kinds.empty() ? verdict.status() == Verdict::Status::Passed
                              : std::ranges::any_of(verdict.findings, isExpected))
        << what << ": " << statusName(verdict.status()) << "; " << verdict.explanation();
  }

  const Lesson& lesson = *std::ranges::find(shippedLessons(), GetParam(), &Lesson::name);
  const toml::table answers = toml::parse_file(fixture("../lessons/answers/" + GetParam() + ".toml"));
  CheckOptions options{.program = programPath(),
                       .seconds = 30,
                       .measuresSpeed = false,
                       .references = std::make_shared<ReferenceCache>()};
};

// The first wrong and lazy answers, the public ones and those marked `always`; with KS_ALL_ANSWERS set, all.
TEST_P(EveryLesson, PassesWithItsSolutionButNotAsHandedOutWrongOrLazy) {
  const Verdict solved = mark(lesson.solution.value().text);
  if (solved.status() == Verdict::Status::Skipped || !solved.unchecked.empty())
    GTEST_SKIP() << solved.explanation() << solved.unchecked;
  EXPECT_EQ(solved.status(), Verdict::Status::Passed) << solved.explanation();
  ASSERT_THAT(wordsIn(answers["handout"]), Not(IsEmpty()));
  expectFinding("the handout", lesson.text.handout, wordsIn(answers["handout"]));

  EXPECT_TRUE(answers["wrong"][0]["finds"]);
  EXPECT_TRUE(answers["lazy"][0]["finds"] || (lesson.scene && lesson.scene->spec.checks.costs.empty()));
  const bool triesAll = !environmentVariable("KS_ALL_ANSWERS").empty();
  for (const std::string kind : {"wrong", "lazy", "sound"}) {
    for (std::size_t i = 0; answers[kind][i]; ++i) {
      const auto answer = answers[kind][i];
      const std::string what = answer["what"].value_or("");
      if (const auto name = answer["shared"].value<std::string>()) {
        const std::optional<std::string> path = sample("../cases/answers/" + *name);
        if (path) expectFinding(what, readTextFile(*path), wordsIn(answer["finds"]));
        if (!path) fmt::print("Skipped, since the public samples are absent: {}\n", *name);
        continue;
      }
      const std::string code = editedSolution(lesson, answer["edits"]);
      if (triesAll || (i == 0 && kind != "sound") || answer["always"].value_or(false))
        expectFinding(what, code, wordsIn(answer["finds"]));
    }
  }
}

Words lessonNames() {
  Words names;
  for (const Lesson& lesson : shippedLessons()) names.push_back(lesson.name());
  return names;
}

INSTANTIATE_TEST_SUITE_P(Course, EveryLesson, ::testing::ValuesIn(lessonNames()));

Words linesStarting(const std::string& text, std::string_view start) {
  Words lines;
  for (const std::string_view line : split(text, '\n')) {
    if (trim(line).starts_with(start)) lines.emplace_back(line);
  }
  return lines;
}

TEST(ShippedLessons, HaveAGapSomeHintsAndTheDeclarationsOfTheirSolutions) {
  EXPECT_NE(shippedLessons().front().text.chapter, "");
  for (const Lesson& lesson : shippedLessons()) {
    SCOPED_TRACE(lesson.fileName);
    const std::string& solution = lesson.solution.value().text;
    EXPECT_TRUE(lesson.fileName.starts_with(fmt::format("{:02}-", lesson.number)));
    EXPECT_THAT(linesStarting(lesson.file.text, "// TODO"), Not(IsEmpty()));
    EXPECT_THAT(linesStarting(solution, "// TODO"), IsEmpty());
    EXPECT_THAT(lesson.text.hints.size(), ::testing::AnyOf(2U, 3U));
    if (!lesson.scene) continue;

    Words declarations = linesStarting(lesson.file.text, "//@");
    const std::string against = "against=\"solutions/" + lesson.fileName + "\"";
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

}  // namespace marking
}  // namespace ks::test
