// A student's folder: their answers, which are theirs alone once handed out, and their progress.
// Trouble with the progress file is only ever a warning.
#pragma once

#include <functional>

#include "course/course.h"
#include "course/progress_file.h"

namespace ks {

class Workbook {
 public:
  // An empty `folder` is the course's usual one. It is not created until something is written.
  Workbook(Course course, const fs::path& folder);

  const Course& course() const { return course_; }
  const fs::path& folder() const { return folder_; }

  fs::path answerPath(const Lesson& lesson) const { return findIgnoringCase(folder_, lesson.fileName); }
  // Writes whichever of the answer and its includes are missing, and returns the answer's path.
  fs::path handOut(const Lesson& lesson) const;

  LessonProgress progressOf(const Lesson& lesson) const;
  int passedCount() const;
  // The first that has not been passed, or the last if all have.
  const Lesson& nextLesson() const;

  void notePass(const Lesson& lesson);
  // Does nothing once all are open.
  void openHint(const Lesson& lesson);
  // Takes in what another Kernelscope has done in this folder.
  void readProgress();

  std::vector<Diagnostic> takeWarnings() { return std::exchange(warnings_, {}); }

 private:
  fs::path progressPath() const { return folder_ / "progress.toml"; }
  void changeProgress(const Lesson& lesson, const std::function<void(LessonProgress&)>& change);
  void setDamagedFileAside(const Diagnostic& damage);
  void stopSaving(const Diagnostic& reason);

  Course course_;
  fs::path folder_;
  CourseProgress progress_;
  bool savesProgress_ = true;
  std::vector<Diagnostic> warnings_;
};

}  // namespace ks
