#include "course/workbook.h"

#include <algorithm>
#include <span>

namespace ks {
namespace {

// Keeps a window and a terminal from losing each other's changes. Where folders cannot be locked, it does
// nothing.
File lockFolder(const fs::path& folder) try {
  File lock(folder, File::Mode::Read);
  lock.lock(60);
  return lock;
} catch (const std::system_error&) {
  return {};
}

void writeIfMissing(const fs::path& path, std::string_view text) {
  std::error_code ignored;
  if (fs::exists(fs::symlink_status(path, ignored))) return;
  ensureFolder(path.parent_path());
  writeFile(path, text);
}

}  // namespace

Workbook::Workbook(Course course, const fs::path& folder)
    : course_(std::move(course)), folder_(folder.empty() ? course_.usualAnswerFolder() : folder) {
  if (isFile(folder_)) reject({folder_.string()}, "this is a file, but --dir takes a folder for the answers");
  if (std::error_code ignored; fs::equivalent(folder_, course_.folder(), ignored))
    reject({folder_.string()}, "this folder holds the course itself; give --dir another for the answers");
  readProgress();
}

fs::path Workbook::handOut(const Lesson& lesson) const {
  const std::vector<SourceFile> files = lesson.files();
  for (const SourceFile& include : std::span(files).subspan(1)) {
    // Only we know where the shipped headers are, and a student may compile host code without us.
    if (isShippedHeader(include) && lesson.scene) continue;
    const fs::path name = nameInCourse(lesson, include);
    if (!leadsOutside(name)) writeIfMissing(folder_ / name, include.text);
  }
  fs::path path = answerPath(lesson);
  writeIfMissing(path, lesson.text.handout);
  return path;
}

LessonProgress Workbook::progressOf(const Lesson& lesson) const {
  const auto found = progress_.find(lesson.fileName);
  LessonProgress progress = found == progress_.end() ? LessonProgress{} : found->second;
  progress.hints = std::min(progress.hints, static_cast<int>(lesson.text.hints.size()));
  return progress;
}

int Workbook::passedCount() const {
  return static_cast<int>(std::ranges::count_if(
      course_.lessons(), [&](const Lesson& lesson) { return progressOf(lesson).passed; }));
}

const Lesson& Workbook::nextLesson() const {
  for (const Lesson& lesson : course_.lessons()) {
    if (!progressOf(lesson).passed) return lesson;
  }
  return course_.lessons().back();
}

void Workbook::notePass(const Lesson& lesson) {
  changeProgress(lesson, [](LessonProgress& progress) { progress.passed = true; });
}

void Workbook::openHint(const Lesson& lesson) {
  changeProgress(lesson, [&](LessonProgress& progress) {
    if (progress.hints < std::ssize(lesson.text.hints)) ++progress.hints;
  });
}

void Workbook::readProgress() {
  if (!savesProgress_ || !isFile(progressPath())) return;
  std::optional<std::string> text;
  try {
    text = readFile(progressPath(), kSceneFileLimit);
    progress_ = parseProgress(*text, progressPath().string());
  } catch (const NewerProgressError& error) {
    stopSaving(error.diagnostics().front());
  } catch (const InputError& error) {
    if (text)
      setDamagedFileAside(error.diagnostics().front());
    else
      stopSaving(error.diagnostics().front());
  }
}

void Workbook::changeProgress(const Lesson& lesson, const std::function<void(LessonProgress&)>& change) {
  std::error_code reportedByTheWrite;
  fs::create_directories(folder_, reportedByTheWrite);
  const File lock = lockFolder(folder_);
  readProgress();
  LessonProgress& progress = progress_[lesson.fileName];
  const LessonProgress before = progress;
  change(progress);
  if (!savesProgress_ || (progress == before && isFile(progressPath()))) return;
  try {
    writeFile(progressPath(), formatProgress(progress_));
  } catch (const InputError& error) {
    stopSaving(error.diagnostics().front());
  }
}

void Workbook::setDamagedFileAside(const Diagnostic& damage) {
  const fs::path aside = unusedPath(folder_ / "progress-damaged.toml");
  std::error_code error;
  fs::rename(progressPath(), aside, error);
  if (error) return stopSaving(damage);
  warnings_.push_back(
      {damage.location,
       fmt::format("the progress file is damaged ({}), so it is now {} and a new one begins. Your "
                   "answers are untouched: check each lesson again to get its pass back",
                   damage.message, aside.filename().string()),
       Severity::Warning});
}

void Workbook::stopSaving(const Diagnostic& reason) {
  savesProgress_ = false;
  warnings_.push_back({reason.location,
                       reason.message + ". The file is left as it is, so progress is not saved until that is "
                                        "mended. Your answers are untouched",
                       Severity::Warning});
}

}  // namespace ks
