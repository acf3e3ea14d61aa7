#include "batch/output_guard.h"
#include "batch/progress.h"
#include "cli/check_reports.h"
#include "cli/learn.h"
#include "course/mark_sheets.h"
#include "course/marking_scheme.h"

namespace ks {
namespace {

std::vector<Lesson> lessonsToMark(const LearnOptions& learn, const Course& course) {
  std::vector<Lesson> lessons = course.lessons();
  const fs::path usual =
      course.folder().empty() ? fs::path() : findIgnoringCase(course.folder(), kSchemeFile);
  const fs::path scheme = learn.scheme.empty() && isFile(usual) ? usual : fs::path(learn.scheme);
  if (!scheme.empty()) applyMarkingScheme(readTextFile(scheme, kSceneFileLimit), scheme.string(), lessons);
  for (const Lesson& lesson : lessons) {
    if (!lesson.solution && !lesson.hiddenCases.empty())
      reject({scheme.string()}, "hidden cases need the solutions; mark with your own copy of the course");
  }
  return lessons;
}

Json describeMarks(const ClassMarks& marks) {
  Json students = Json::array();
  for (std::size_t s = 0; s < marks.students.size(); ++s) {
    const Student& student = marks.students[s];
    Json json{{"name", student.name},
              {"folder", student.folder},
              {"passed", marks.passedCount(s)},
              {"total", marks.lessons.size()}};
    if (!student.id.empty()) json["id"] = student.id;
    if (marks.isWeighted()) json.update({{"score", marks.score(s)}, {"out_of", marks.fullScore()}});
    for (std::size_t i = 0; i < marks.lessons.size(); ++i) {
      const Mark& mark = marks.marks[s][i];
      Json& lesson = json["lessons"].emplace_back(describeLesson(marks.lessons[i]));
      addVerdict(lesson, mark.verdict);
      lesson["status"] = mark.word();
      if (!mark.file.empty()) lesson["answer"] = mark.file;
    }
    students.push_back(json);
  }
  Json identical = Json::array();
  for (const IdenticalAnswers& group : marks.identical) {
    Json& json = identical.emplace_back(
        Json{{"lesson", marks.lessons[group.lesson].name()}, {"same_as_solution", group.areTheSolution}});
    for (const std::size_t student : group.students)
      json["students"].push_back(nameAndId(marks.students[student]));
  }
  return {{"students", students}, {"identical", identical}};
}

void warnOfDoubts(const ClassMarks& marks) {
  for (std::size_t s = 0; s < marks.students.size(); ++s) printDiagnostics(doubtsAbout(marks, s));
  for (const IdenticalAnswers& identical : marks.identical)
    printDiagnostics({{{}, describeIdentical(marks, identical), Severity::Warning}});
}

// Returns whether every answer was checked in full.
bool warnOfUnchecked(const ClassMarks& marks) {
  std::map<std::string, std::vector<std::string>> gaps;  // the files of each
  for (const std::vector<Mark>& row : marks.marks) {
    for (const Mark& mark : row) {
      if (mark.verdict.status() == Verdict::Status::Skipped)
        gaps["could not be marked: " + mark.verdict.skipReason].push_back(mark.file);
      else if (mark.isPass() && !mark.verdict.unchecked.empty())
        gaps["passed on their values, and the method was not checked: " + mark.verdict.unchecked].push_back(
            mark.file);
    }
  }
  for (const auto& [gap, files] : gaps)
    printDiagnostics(
        {{{files.size() == 1 ? files[0] : ""}, fmt::format("{} of the answers {}", files.size(), gap)}});
  return gaps.empty();
}

// Without what an earlier run wrote, which `*` also finds.
std::vector<std::string> pathsToMark(const Options& options) {
  const LearnOptions& learn = options.learn;
  const bool hasPages = isFile(fs::path(learn.feedback) / kTeachersPage);
  std::vector<std::string> paths = learn.students;
  std::erase_if(paths, [&](const std::string& path) {
    std::error_code missing;
    return fs::equivalent(path, learn.csv, missing) || fs::equivalent(path, options.junit, missing) ||
           (hasPages && fs::equivalent(path, learn.feedback, missing));
  });
  return paths;
}

// The students', then the teacher's.
std::vector<fs::path> feedbackPaths(const fs::path& folder, const std::vector<Student>& students) {
  std::vector<fs::path> paths;
  if (folder.empty()) return paths;
  ensureFolder(folder);
  for (const std::string& name : feedbackFileNames(students)) paths.push_back(folder / name);
  paths.push_back(folder / kTeachersPage);
  return paths;
}

}  // namespace

int gradeStudents(const Options& options, const Course& course) {
  const LearnOptions& learn = options.learn;
  GradingOptions grading{.check = checkOptionsForLessons(options), .writesFeedback = !learn.feedback.empty()};
  if (!options.inputs.empty()) grading.onlyLesson = course.find(options.inputs[0]).number;
  const std::vector<Lesson> lessons = lessonsToMark(learn, course);
  Submissions found = readSubmissions(pathsToMark(options), lessons);
  printDiagnostics(found.warnings);
  if (found.students.empty())
    reject({}, "--grade takes one folder of answers for each student, and got none");
  OutputGuard guard;
  guard.writes(learn.csv, OutputKind::Marks, "--csv");
  guard.writes(options.junit, OutputKind::Junit, "--junit");
  const std::vector<fs::path> pages = feedbackPaths(learn.feedback, found.students);
  for (const fs::path& page : pages) guard.writes(page, OutputKind::Feedback, "--feedback");

  grading.device = deviceForLessons(options);
  std::optional<Progress> progress(
      std::in_place, "answer", std::ssize(found.students) * (grading.onlyLesson ? 1 : std::ssize(lessons)));
  grading.onMarked = [&] { progress->step(); };
  const ClassMarks marks = gradeClass(lessons, std::move(found.students), grading);
  progress.reset();

  if (!learn.csv.empty()) writeFile(learn.csv, formatMarksCsv(marks));
  if (!options.junit.empty()) writeFile(options.junit, formatMarksJunit(marks));
  for (std::size_t s = 0; s < pages.size(); ++s)
    writeFile(pages[s], s < marks.students.size() ? formatFeedback(marks, s) : formatTeachersPage(marks),
              Flush::ToSystem);
  if (options.json)
    JsonOutput(true).print(describeMarks(marks));
  else if (learn.csv.empty() && options.junit.empty())
    fmt::print("{}", formatMarksCsv(marks));
  std::fflush(stdout);
  warnOfDoubts(marks);
  return warnOfUnchecked(marks) ? kSuccess : kNoDevice;
}

}  // namespace ks
