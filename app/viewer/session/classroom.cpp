#include "viewer/session/classroom.h"

#include <algorithm>

namespace ks {

Classroom::Classroom(const LessonRequest& request, CheckOptions options)
    : workbook(Course(request.course), request.answers), options_(std::move(options)) {
  open(request.number == 0 ? workbook.nextLesson() : workbook.course().find(std::to_string(request.number)));
}

void Classroom::open(const Lesson& lesson) {
  // The first two steps may refuse, and then the open lesson stays.
  const fs::path path = fullPath(workbook.handOut(lesson));
  answerPath_ = SourceFile::fromDisk(path.string()).path;
  lesson_ = &lesson;
  watch_.emplace(lesson, path, options_);
  takeVerdict(std::nullopt);
  workbook.readProgress();
  showsList = offersSolution = revealsLastHint = false;
}

bool Classroom::update(std::size_t device) {
  const bool wasChecking = isChecking();
  if (std::optional<Verdict> verdict = watch_->poll(device)) takeVerdict(std::move(verdict));
  return wasChecking != isChecking();
}

void Classroom::takeVerdict(std::optional<Verdict> verdict) {
  static int revisions = 0;
  revision_ = ++revisions;
  verdict_ = std::move(verdict);
  showsControls = false;
  if (verdict_ && verdict_->status() == Verdict::Status::Passed) workbook.notePass(*lesson_);
}

const Finding* Classroom::picturedFinding() const {
  if (!verdict_) return nullptr;
  const auto found = std::ranges::find_if(
      verdict_->findings, [](const Finding& finding) { return finding.images || finding.illustration; });
  return found == verdict_->findings.end() ? nullptr : &*found;
}

const Lesson* Classroom::neighbour(int step) const {
  const std::vector<Lesson>& lessons = workbook.course().lessons();
  const int index = lesson_->number - 1 + step;
  return index >= 0 && index < std::ssize(lessons) ? &lessons[index] : nullptr;
}

ScenePtr blankScene() {
  static const ScenePtr blank =
      makeScene({"blank.cl", "kernel void blank(global float4* screen) {}\n", true});
  return blank;
}

}  // namespace ks
