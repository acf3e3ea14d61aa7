// The course as the window shows it: one open lesson, and the latest verdict on its answer.
#pragma once

#include <array>
#include <memory>

#include "course/answer_watch.h"
#include "course/window_request.h"
#include "course/workbook.h"

namespace ks {

class Classroom {
 public:
  Classroom(const LessonRequest& request, CheckOptions options);
  Classroom(const Classroom&) = delete;
  Classroom& operator=(const Classroom&) = delete;

  // Hands the answer out if need be, and checks it from now on.
  void open(const Lesson& lesson);
  void checkAgain() { watch_->checkAgain(); }
  // Call often. Returns whether there is anything new to show.
  bool update(std::size_t device);

  const Lesson& lesson() const { return *lesson_; }
  const std::string& answerPath() const { return answerPath_; }
  // The lesson that many places on, or null.
  const Lesson* neighbour(int step) const;
  bool isChecking() const { return watch_->isChecking(); }
  // The last one, while the next is on its way.
  const std::optional<Verdict>& verdict() const { return verdict_; }
  // The first that has pictures, or null.
  const Finding* picturedFinding() const;
  // Each verdict has its own.
  int revision() const { return revision_; }

  Workbook workbook;

  bool showsList = false;
  bool showsControls = false;  // in place of the verdict, until the next one
  bool offersSolution = false;
  bool revealsLastHint = false;

 private:
  void takeVerdict(std::optional<Verdict> verdict);

  CheckOptions options_;
  const Lesson* lesson_ = nullptr;
  int revision_ = 0;
  std::string answerPath_;
  std::optional<Verdict> verdict_;
  std::optional<AnswerWatch> watch_;
};

// What plays until an answer can.
ScenePtr blankScene();

}  // namespace ks
