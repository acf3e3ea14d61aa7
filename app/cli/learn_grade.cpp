#include "batch/output_guard.h"
#include "batch/progress.h"
#include "cli/check_reports.h"
#include "cli/learn.h"
#include "course/grading.h"

namespace ks {
namespace {

std::vector<fs::path> studentFolders(const std::vector<std::string>& given) {
  std::vector<fs::path> folders;
  for (const std::string& path : given) {
    if (isFile(path))  // as `class/*` will find
      printDiagnostics(
          {{{path}, "this is a file, not a student's folder, so it is left out", Severity::Warning}});
    else if (std::error_code ignored; fs::is_directory(path, ignored))
      folders.emplace_back(path);
    else
      reject({path}, "there is no such folder; --grade takes one folder of answers for each student");
  }
  if (folders.empty()) reject({}, "--grade takes one folder of answers for each student, and got none");
  return folders;
}

Json describeMarks(std::span<const Lesson> lessons, const std::vector<StudentMarks>& students) {
  Json list = Json::array();
  for (const StudentMarks& student : students) {
    Json marks = Json::array();
    for (std::size_t i = 0; i < lessons.size(); ++i) {
      Json mark = describeLesson(lessons[i]);
      addVerdict(mark, student.marks[i].verdict);
      mark["status"] = student.marks[i].word();
      marks.push_back(mark);
    }
    list.push_back({{"name", student.name},
                    {"folder", student.folder.string()},
                    {"passed", student.passedCount()},
                    {"total", lessons.size()},
                    {"lessons", marks}});
  }
  return {{"students", list}};
}

// Returns whether every answer got a mark.
bool warnOfUnmarked(const std::vector<StudentMarks>& students) {
  std::map<std::string, int> skips;
  for (const StudentMarks& student : students) {
    for (const Mark& mark : student.marks) {
      if (mark.verdict.status() == Verdict::Status::Skipped) ++skips[mark.verdict.skipReason];
    }
    if (std::ranges::all_of(student.marks, &Mark::isMissing)) {
      printDiagnostics({{{student.folder.string()},
                         "the folder holds no answer; --grade takes each student's own folder, as in class/*",
                         Severity::Warning}});
    }
  }
  for (const auto& [reason, count] : skips)
    printDiagnostics({{{}, fmt::format("{} of the answers could not be marked: {}", count, reason)}});
  return skips.empty();
}

}  // namespace

int gradeStudents(const Options& options, const Course& course) {
  const LearnOptions& learn = options.learn;
  const std::span<const Lesson> lessons =
      options.inputs.empty() ? course.lessons() : std::span(&course.find(options.inputs[0]), 1);
  const std::vector<fs::path> folders = studentFolders(learn.students);
  OutputGuard guard;
  guard.writes(learn.csv, OutputKind::Marks, "--csv");
  guard.writes(options.junit, OutputKind::Junit, "--junit");

  std::vector<StudentMarks> students;
  {
    Progress progress("answer", std::ssize(folders) * std::ssize(lessons));
    students = gradeFolders(lessons, folders, deviceForLessons(options), checkOptionsForLessons(options),
                            [&] { progress.step(); });
  }
  if (!learn.csv.empty()) writeFile(learn.csv, formatMarksCsv(lessons, students));
  if (!options.junit.empty()) writeFile(options.junit, formatMarksJunit(students));
  if (options.json)
    JsonOutput(true).print(describeMarks(lessons, students));
  else if (learn.csv.empty() && options.junit.empty())
    fmt::print("{}", formatMarksCsv(lessons, students));
  return warnOfUnmarked(students) ? kSuccess : kNoDevice;
}

}  // namespace ks
