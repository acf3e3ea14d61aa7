#include "viewer/classroom.h"

#include <algorithm>

namespace ks {

Classroom::Classroom(const LessonRequest& request, CheckOptions options)
    : workbook(Course(request.course), request.answers), options_(std::move(options)) {
  open(request.number == 0 ? workbook.nextLesson() : workbook.course().find(std::to_string(request.number)));
}

void Classroom::open(const Lesson& lesson) {
  // The first two steps may refuse, and then the open lesson stays.
  const fs::path path = fs::absolute(workbook.handOut(lesson)).lexically_normal();
  answerPath_ = SourceFile::fromDisk(path).path;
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
  verdict_ = std::move(verdict);
  pictures = {};
  showsControls = false;
  if (!verdict_) return;
  if (verdict_->status() == Verdict::Status::Passed) workbook.notePass(*lesson_);
  for (const Finding& finding : verdict_->findings) {
    if (!finding.evidence) continue;
    const std::array bitmaps{&finding.evidence->expected, &finding.evidence->actual,
                             &finding.evidence->difference};
    for (std::size_t i = 0; i < pictures.size(); ++i) {
      pictures[i] = std::make_unique<GlTexture>(bitmaps[i]->size);
      pictures[i]->upload(bitmaps[i]->rgba.data());
      glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);  // one wrong element must show
    }
    return;
  }
}

const Lesson* Classroom::neighbour(int step) const {
  const std::vector<Lesson>& lessons = workbook.course().lessons();
  const int index = lesson_->number - 1 + step;
  return index >= 0 && index < std::ssize(lessons) ? &lessons[index] : nullptr;
}

bool Classroom::answerIsDangerous() const {
  using Kind = Finding::Kind;
  return verdict_ && std::ranges::any_of(verdict_->findings, [](const Finding& finding) {
           return finding.kind == Kind::Crash || finding.kind == Kind::Timeout ||
                  finding.kind == Kind::OutOfBounds;
         });
}

ScenePtr blankScene() {
  static const ScenePtr blank =
      makeScene({"blank.cl", "kernel void blank(global float4* screen) {}\n", true});
  return blank;
}

}  // namespace ks
