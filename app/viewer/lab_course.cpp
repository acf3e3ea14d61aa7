// The Lab's actions for the course.
#include <algorithm>

#include "viewer/lab.h"

namespace ks {
namespace {

// The gap, or with none the first kernel: the text above them is in the lesson's panel already.
std::size_t startOfWork(const std::string& answer) {
  std::size_t place = answer.find("// TODO:", answer.find("\n\n") + 1);
  if (place == std::string::npos) place = answer.find("kernel void");
  return answer.rfind('\n', place) + 1;
}

}  // namespace

void Lab::openCourse(const LessonRequest& lesson) {
  classroom = std::make_unique<Classroom>(lesson, checkOptions_);
  lastCourse_ = lesson;
  showAnswer();
}

void Lab::openLesson(const Lesson& lesson) {
  if (std::ranges::any_of(code.documents, &Document::isModified)) code.save();
  classroom->open(lesson);
  showAnswer();
}

void Lab::resumeCourse() {
  if (!classroom) openCourse(lastCourse_);
  showsPanel = true;
  showsGallery = showsKeys = false;
}

void Lab::showAnswer() {
  const std::string& answer = classroom->answerPath();
  lastCourse_.number = classroom->lesson().number;
  passed_.reset();
  editor = {};
  tool = Tool::Editor;
  const ScenePtr playing = controls().scene;
  const bool isPlaying =
      playing->reference() == answer && playing->file().text == SourceFile::fromDisk(answer).text;
  if (!isPlaying) {
    Controls blank = controls();
    blank.open(blankScene());
    request.paused = false;
    request.catchUpFrames = 0;
    play(blank);
  }
  if (crashedScene == answer) {
    crashedScene.reset();
    code.hold(answer);
    notify(
        {"Kernelscope stopped while it was running this answer, so it waits until you save it again", true});
  } else if (isPlaying) {
    code.follow(*playing);
    answerGate_.guard(controls());
  } else {
    code.tryFile(answer);
  }
  editor.reveal = startOfWork(code.documents.front().text);
}

void Lab::leaveCourse() {
  answerGate_.guard(std::nullopt);
  passed_.reset();
  if (std::exchange(classroom, nullptr)) tool = Tool::None;
}

}  // namespace ks
