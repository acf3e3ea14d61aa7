// Checks an answer now, and again each time it or one of its includes is saved. A save ends the check before
// it.
#pragma once

#include "base/file_watch.h"
#include "base/stopwatch.h"
#include "check/background_check.h"
#include "course/answer.h"

namespace ks {

class AnswerWatch {
 public:
  // `lesson` must outlive this.
  AnswerWatch(const Lesson& lesson, fs::path path, CheckOptions options);

  // Whether or not anything was saved.
  void checkAgain();
  // Call often. Gives each verdict once.
  std::optional<Verdict> poll(std::size_t device);
  bool isChecking() const { return sinceChange_ || check_.isRunning(); }

 private:
  void watchIncludes();

  const Lesson& lesson_;
  fs::path path_;
  CheckOptions options_;
  FileWatch files_;
  std::optional<Stopwatch> sinceChange_;
  BackgroundCheck check_;
};

}  // namespace ks
