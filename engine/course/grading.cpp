#include "course/grading.h"

#include <kernelscope/opencl.h>

#include <algorithm>
#include <map>
#include <mutex>

#include "base/task.h"
#include "base/text.h"
#include "check/reports/junit.h"

namespace ks {
namespace {

struct Submission {
  const Lesson* lesson;
  fs::path path;
  Mark* mark;
};

// Equal only for answers that must get the same verdict: the same names and text, includes and all.
std::string fingerprintOf(const Submission& submission) {
  std::string print = std::to_string(submission.lesson->number);
  try {
    const ScenePtr answer = readAnswer(*submission.lesson, submission.path);
    for (const SourceFile& file : answer->source.files()) {
      const fs::path name = file.embedded
                                ? fs::path(file.path)
                                : fs::path(file.path).lexically_relative(submission.path.parent_path());
      print += '\0' + name.string() + '\0' + file.text;
    }
    return print;
  } catch (const InputError&) {
    return print + submission.path.string();
  }
}

// Gives a verdict on one student's files to another who has the same.
Verdict readdressed(Verdict verdict, const fs::path& from, const fs::path& to) {
  const std::string before = (from.parent_path() / "").string();
  const std::string after = (to.parent_path() / "").string();
  for (Finding& finding : verdict.findings) {
    for (std::string* text : {&finding.diagnostic.location.file, &finding.diagnostic.message}) {
      for (std::size_t at = 0; (at = text->find(before, at)) != std::string::npos; at += after.size())
        text->replace(at, before.size(), after);
    }
  }
  return verdict;
}

void markAlike(const std::vector<Submission>& alike, std::size_t device, const CheckOptions& options) {
  const Submission& first = alike.front();
  Verdict verdict{.scene = first.lesson->name()};
  try {
    verdict = checkAnswer(*first.lesson, first.path, device, options);
  } catch (const std::exception& error) {
    verdict.skipReason = describe(error);
  }
  verdict.picture.reset();
  for (Finding& finding : verdict.findings) finding.images.reset();
  for (const Submission& submission : alike)
    *submission.mark = {readdressed(verdict, first.path, submission.path), !isFile(submission.path)};
}

std::vector<StudentMarks> enrol(const std::vector<fs::path>& folders, std::size_t lessons) {
  std::map<std::string, int> namesakes;
  for (const fs::path& folder : folders) ++namesakes[folderName(folder)];
  std::vector<StudentMarks> students(folders.size());
  for (std::size_t i = 0; i < folders.size(); ++i) {
    const std::string name = folderName(folders[i]);
    students[i].name = namesakes[name] > 1 ? folders[i].string() : name;
    students[i].folder = fullPath(folders[i]);
    students[i].marks.resize(lessons);
  }
  return students;
}

std::string csvText(std::string text) {
  // A spreadsheet would run it as a formula.
  if (std::string_view("=+-@").find(trim(text).substr(0, 1)) != std::string_view::npos ||
      text.starts_with('\t') || text.starts_with('\r'))
    text.insert(0, "'");
  // Some spreadsheets also cut at semicolons and tabs.
  if (text.find_first_of(",;\t\"\r\n") == std::string::npos) return text;
  return fmt::format("\"{}\"", fmt::join(split(text, '"'), "\"\""));
}

}  // namespace

int StudentMarks::passedCount() const {
  return static_cast<int>(std::ranges::count_if(
      marks, [](const Mark& mark) { return mark.verdict.status() == Verdict::Status::Passed; }));
}

std::vector<StudentMarks> gradeFolders(std::span<const Lesson> lessons, const std::vector<fs::path>& folders,
                                       std::size_t device, CheckOptions options,
                                       const std::function<void()>& onMarked) {
  std::vector<StudentMarks> students = enrol(folders, lessons.size());
  std::vector<std::vector<Submission>> groups;
  for (std::size_t i = 0; i < lessons.size(); ++i) {
    std::map<std::string, std::size_t> groupOf;
    for (StudentMarks& student : students) {
      const Submission submission{&lessons[i], findIgnoringCase(student.folder, lessons[i].fileName),
                                  &student.marks[i]};
      const auto [group, isNew] = groupOf.try_emplace(fingerprintOf(submission), groups.size());
      if (isNew) groups.emplace_back();
      groups[group->second].push_back(submission);
    }
  }

  options.measuresSpeed = false;
  std::mutex reporting;
  // Two at a time: more would eat into each other's time limit.
  parallelFor(groups.size(), 2, [&](std::size_t i) {
    markAlike(groups[i], device, options);
    const std::lock_guard lock(reporting);
    for (std::size_t answers = groups[i].size(); onMarked && answers > 0; --answers) onMarked();
  });
  return students;
}

std::string formatMarksCsv(std::span<const Lesson> lessons, const std::vector<StudentMarks>& students) {
  std::string csv = "student,passed,total";
  for (const Lesson& lesson : lessons) csv += "," + csvText(lesson.name());
  for (const StudentMarks& student : students) {
    csv += fmt::format("\n{},{},{}", csvText(student.name), student.passedCount(), lessons.size());
    for (const Mark& mark : student.marks) csv.append(",").append(mark.word());
  }
  return csv + "\n";
}

std::string formatMarksJunit(const std::vector<StudentMarks>& students) {
  std::vector<Suite> suites;
  for (const StudentMarks& student : students) {
    Suite& suite = suites.emplace_back(Suite{student.name});
    for (const Mark& mark : student.marks) suite.verdicts.push_back(mark.verdict);
  }
  return formatJunit(suites);
}

}  // namespace ks
