#include "course/hand_out.h"

#include "base/text.h"
#include "check/test_cases.h"
#include "course/answer.h"

namespace ks {
namespace {

void addFilesOf(const Scene& scene, std::vector<fs::path>& paths) {
  for (const SourceFile& file : scene.files()) {
    if (!file.embedded) paths.emplace_back(file.path);
  }
  for (const ParamSpec& param : scene.spec.params) {
    if (param.type != ParamType::File) continue;
    paths.emplace_back(param.initial.text);
    for (const CheckCase& run : scene.spec.checks.cases) {
      if (run.settings.contains(param.name))
        paths.push_back(pathFrom(fs::path(scene.file().path).parent_path(), run.settings.at(param.name)));
    }
  }
}

// Nothing else goes out: a teacher's folder may also hold marks, old solutions and students' work.
std::vector<fs::path> filesNeededBy(const Lesson& lesson) {
  std::vector<fs::path> paths;
  for (const std::string& picture : lesson.text.pictures())
    paths.push_back(pathFrom(lesson.folder(), picture));
  if (lesson.scene) {
    addFilesOf(*lesson.scene, paths);
    for (const BufferCheck& line : lesson.scene->spec.checks.buffers) {
      if (!line.file.empty() && !needsSolution(line)) addFilesOf(*loadReference(*lesson.scene, line), paths);
    }
    return paths;
  }
  for (const SourceFile& file : lesson.files()) {
    if (!file.embedded) paths.emplace_back(file.path);
  }
  for (const auto& entry : fs::directory_iterator(lesson.folder() / kHarnessFolder)) {
    if (hasSuffix(entry, ".h") || entry.path().filename() == lesson.fileName) paths.push_back(entry);
  }
  return paths;
}

void copyForStudents(const Course& course, const fs::path& folder) {
  for (const Lesson& lesson : course.lessons()) {
    for (const fs::path& path : filesNeededBy(lesson)) {
      if (!isFile(path)) continue;
      const fs::path name = fs::path(fullPath(path)).lexically_relative(fullPath(course.folder()));
      if (leadsOutside(name) || lowercase(name.begin()->string()) == kSolutionsFolder)
        reject({lesson.file.path}, "students need {}; move it beside the lesson", path.string());
      writeFile(ensureFolder((folder / name).parent_path()) / name.filename(), readFile(path),
                Flush::ToSystem);
    }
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
  if (!leadsOutside(place))
    reject({folder.string()}, "this is inside the course; give --hand-out a folder beside it");
  try {
    recordSolutions(course, ensureFolder(folder / kExpectedFolder), device, options);
    copyForStudents(course, folder);
  } catch (const std::exception&) {
    for (const auto& entry : fs::directory_iterator(folder, ignored)) fs::remove_all(entry, ignored);
    throw;
  }
}

}  // namespace ks
