#include "course/hand_out.h"

#include "base/text.h"
#include "course/answer.h"
#include "course/marking_scheme.h"

namespace ks {
namespace {

// Hidden files stay behind too: a folder .git holds the solutions, and so may an editor's backup.
void copyForStudents(const fs::path& from, const fs::path& to) {
  for (const auto& entry : fs::directory_iterator(from)) {
    const fs::path name = entry.path().filename();
    const std::string lower = lowercase(name.string());
    if (lower.starts_with('.') || lower.starts_with(kSolutionsFolder) || lower.starts_with(kSchemeFile))
      continue;
    if (entry.is_directory())
      copyForStudents(entry, to / name);
    else
      writeFile(ensureFolder(to) / name, readFile(entry), Flush::ToSystem);
  }
}

void recordSolutions(const Course& course, const fs::path& folder, std::size_t device,
                     const CheckOptions& options) {
  for (const Lesson& lesson : course.lessons()) {
    if (!lesson.solution)
      reject({lesson.file.path}, "--hand-out needs the lesson's solution, and this copy has none");
    const Verdict verdict = recordSolution(lesson, folder, device, options);
    if (verdict.status() == Verdict::Status::Skipped)
      throw DeviceError(
          fmt::format("the solution of {} cannot be checked: {}", lesson.name(), verdict.skipReason));
    if (verdict.status() == Verdict::Status::Failed) {
      const Diagnostic& problem = verdict.findings.front().diagnostic;
      reject(problem.location, "the solution does not pass, so nothing is handed out: {}", problem.message);
    }
  }
}

}  // namespace

void handOutCourse(const Course& course, const fs::path& folder, std::size_t device,
                   const CheckOptions& options) {
  if (course.folder().empty())
    reject({}, "--hand-out needs --course: the solutions of the built-in course are in the program itself");
  std::error_code ignored;
  if (fs::exists(folder, ignored) && !(fs::is_directory(folder, ignored) && fs::is_empty(folder, ignored)))
    reject({folder.string()}, "--hand-out takes a new or empty folder, so that nothing is overwritten");
  const fs::path place =
      realPath(absolutePath(folder)).lexically_relative(realPath(absolutePath(course.folder())));
  if (!place.empty() && *place.begin() != "..")
    reject({folder.string()}, "this is inside the course; give --hand-out a folder beside it");
  try {
    recordSolutions(course, ensureFolder(folder / kExpectedFolder), device, options);
    copyForStudents(course.folder(), folder);
  } catch (const std::exception&) {
    for (const auto& entry : fs::directory_iterator(folder, ignored)) fs::remove_all(entry, ignored);
    throw;
  }
}

}  // namespace ks
