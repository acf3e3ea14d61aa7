#include "course/course.h"

#include <algorithm>

#include "base/embedded.h"
#include "base/text.h"
#include "check/test_cases.h"
#include "platform/system.h"

namespace ks {
namespace {

constexpr const char* kShippedLessons = "kernels/lessons/";

// Pads each number with zeros, so that "2-b" sorts before "10-a".
std::string naturalOrderKey(const std::string& name) {
  constexpr std::size_t kDigits = 24;
  std::string key;
  for (std::size_t at = 0; at < name.size();) {
    const std::size_t digits = std::min(name.find_first_not_of("0123456789", at), name.size()) - at;
    if (digits > 0) key.append(kDigits - std::min(digits, kDigits), '0');
    key += name.substr(at, std::max<std::size_t>(digits, 1));
    at += std::max<std::size_t>(digits, 1);
  }
  return lowercase(key) + '\0' + name;
}

std::vector<std::string> lessonFileNames(const fs::path& folder) {
  std::vector<std::string> names;
  if (folder.empty()) {
    for (const EmbeddedFile& file : listEmbedded(kShippedLessons))
      names.emplace_back(file.path.substr(std::string_view(kShippedLessons).size()));
  } else {
    std::error_code error;
    for (const auto& entry : fs::directory_iterator(folder, error)) {
      if (isFile(entry.path())) names.push_back(entry.path().filename().string());
    }
    if (error) reject({folder.string()}, "cannot read the course's folder: {}", error.message());
  }
  std::erase_if(names, [&](const std::string& name) {
    // Editors and archivers leave hidden files that end in .cl too.
    if (name.starts_with('.') || name.find('/') != std::string::npos) return true;
    return !hasSuffix(name, ".cl") &&
           !(hasSuffix(name, ".c") && (folder.empty() || isFile(folder / kHarnessFolder / name)));
  });
  std::ranges::sort(names, {}, naturalOrderKey);
  return names;
}

std::optional<SourceFile> readSolution(const Lesson& lesson) {
  std::optional<SourceFile> solution =
      lesson.courseFile(fmt::format("{}/{}", kSolutionsFolder, lesson.fileName));
  if (std::error_code ignored; solution || fs::is_directory(lesson.folder() / kExpectedFolder, ignored))
    return solution;
  reject({lesson.file.path},
         "the lesson has no solution; put one in {}. For a course without its solutions, use --hand-out",
         (lesson.folder() / kSolutionsFolder / lesson.fileName).string());
}

void requireFigures(const Lesson& lesson) {
  for (const std::string& picture : lesson.text.pictures()) {
    if (!isFile(pathFrom(lesson.folder(), picture)))
      reject({lesson.file.path}, "cannot find the figure '{}' beside the lesson", excerpt(picture));
  }
}

void requireUsableChecks(const Lesson& lesson) {
  const CheckSpec& checks = lesson.scene->spec.checks;
  const auto canFail = [](const BufferCheck& check) { return check.kind != BufferCheck::Kind::Repeats; };
  if (checks.races || std::ranges::any_of(checks.buffers, canFail)) return;
  reject({lesson.scene->file().path},
         "the lesson has no check, so any answer would pass; add a line such as '//@ check screen "
         "against=\"solutions/{}\"'",
         lesson.fileName);
}

Lesson readLesson(const fs::path& folder, const std::string& name, int number) {
  const SourceFile file = folder.empty() ? SourceFile::fromEmbedded(kShippedLessons + name)
                                         : SourceFile::fromDisk((folder / name).string());
  Lesson lesson{number, name, file};
  lesson.text = parseLessonText(file.text, file.path);
  requireFigures(lesson);
  if (hasSuffix(name, ".cl")) {
    lesson.scene = makeScene(file);
    requireUsableChecks(lesson);
  }
  lesson.solution = readSolution(lesson);
  if (folder.empty() || !lesson.scene || !lesson.solution) return lesson;
  // Found now, a broken reference is the teacher's fault. Found in a check, it would look like the student's.
  for (const BufferCheck& check : lesson.scene->spec.checks.buffers) {
    if (!check.file.empty()) loadReference(*lesson.scene, check);
  }
  return lesson;
}

}  // namespace

bool Lesson::isCalled(const std::string& numberOrName) const {
  const std::string wanted = lowercase(numberOrName);
  return parseInteger(trim(wanted)) == number || wanted == lowercase(fileName) || wanted == lowercase(name());
}

std::optional<SourceFile> Lesson::courseFile(const std::string& name) const {
  if (file.embedded) {
    const std::string path = kShippedLessons + name;
    return findEmbedded(path) ? std::optional(SourceFile::fromEmbedded(path)) : std::nullopt;
  }
  const fs::path path = folder() / name;
  return findOnDisk(findIgnoringCase(path.parent_path(), path.filename().string()).string(), {});
}

bool Lesson::isEmulated() const {
  return !scene && std::ranges::any_of(split(file.text, '\n'), [](std::string_view line) {
    return trim(line) == "//@ needs sharing";
  });
}

std::vector<SourceFile> Lesson::files() const {
  return scene ? scene->files() : withQuotedIncludes(file, findOnDisk);
}

Course::Course(const fs::path& folder) : folder_(folder) {
  std::vector<Diagnostic> problems;
  for (const std::string& name : lessonFileNames(folder)) {
    try {
      lessons_.push_back(readLesson(folder, name, static_cast<int>(lessons_.size()) + 1));
    } catch (const InputError& error) {
      problems.insert(problems.end(), error.diagnostics().begin(), error.diagnostics().end());
    }
  }
  if (!problems.empty()) throw InputError(std::move(problems));
  if (lessons_.empty()) {
    reject({folder.string()},
           "the course has no lessons; it needs files such as 01-first.cl, each with a solution of the same "
           "name in solutions/");
  }
}

const Lesson& Course::find(const std::string& numberOrName) const {
  for (const Lesson& lesson : lessons_) {
    if (lesson.isCalled(numberOrName)) return lesson;
  }
  reject({}, "there is no lesson '{}'; they count from 1 to {}, and --list shows them", excerpt(numberOrName),
         lessons_.size());
}

fs::path Course::usualAnswerFolder() const {
  const fs::path data = userFolder(UserFolder::Data);
  return folder_.empty() ? data / "course" : data / "courses" / folderName(folder_);
}

bool needsSolution(const BufferCheck& line) {
  if (line.file.empty()) return line.kind == BufferCheck::Kind::AgainstScene;
  return lowercase(portablePath(normalPath(pathFrom("", line.file))))
      .starts_with(fmt::format("{}/", kSolutionsFolder));
}

fs::path nameInCourse(const Lesson& lesson, const SourceFile& include) {
  if (isShippedHeader(include)) return fs::path(include.path).filename();
  return fs::path(fullPath(include.path))
      .lexically_relative(fs::path(fullPath(lesson.file.path)).parent_path());
}

std::string folderName(const fs::path& folder) {
  return (absolutePath(folder) / "").lexically_normal().parent_path().filename().string();
}

fs::path findIgnoringCase(const fs::path& folder, const std::string& name) {
  std::error_code ignored;
  if (fs::exists(folder / name, ignored)) return folder / name;
  for (const auto& entry : fs::directory_iterator(folder, ignored)) {
    if (lowercase(entry.path().filename().string()) == lowercase(name)) return entry.path();
  }
  return folder / name;
}

}  // namespace ks
