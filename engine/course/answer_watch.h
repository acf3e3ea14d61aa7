// Checks an answer now, and again each time it or one of its includes is saved. A save ends the check before
// it.
#pragma once

#include "base/stopwatch.h"
#include "base/task.h"
#include "course/answer.h"
#include "platform/file_watch.h"

namespace ks {

class AnswerWatch {
 public:
  // `lesson` must outlive this.
  AnswerWatch(const Lesson& lesson, fs::path path, CheckOptions options);

  // Whether or not anything was saved.
  void checkAgain();
  // Call often. Gives each verdict once.
  std::optional<Verdict> poll(std::size_t device);
  bool isChecking() const { return sinceChange_ || check_.isPending(); }

 private:
  std::optional<Verdict> takeVerdict(std::size_t device);
  void watchIncludes();

  const Lesson& lesson_;
  fs::path path_;
  CheckOptions options_;
  FileWatch files_;
  std::optional<Stopwatch> sinceChange_;
  Task<Verdict> check_;
};

}  // namespace ks
