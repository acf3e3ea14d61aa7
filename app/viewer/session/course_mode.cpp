#include "viewer/session/course_mode.h"

namespace ks {
namespace {

// The gap, or with none the first kernel: the text above them is in the lesson's panel already.
std::size_t startOfWork(const std::string& answer) {
  std::size_t place = answer.find("// TODO", answer.find("\n\n") + 1);
  if (place == std::string::npos) place = std::min(answer.find("kernel void"), answer.find("int main"));
  return answer.rfind('\n', place) + 1;
}

}  // namespace

void CourseMode::open(const LessonRequest& lesson) {
  classroom = std::make_unique<Classroom>(lesson, checking_);
  last_ = lesson;
  showAnswer();
}

void CourseMode::openLesson(const Lesson& lesson) {
  notices_.attempt([&] {
    if (editor_.code.isModified()) editor_.code.save();
    classroom->open(lesson);
    showAnswer();
  });
}

void CourseMode::resume() {
  notices_.attempt([&] {
    if (!classroom) open(last_);
    ui_.show(ui_.tool);
  });
}

void CourseMode::leave() {
  if (std::exchange(classroom, nullptr)) ui_.tool = Tool::None;
}

void CourseMode::saveAndCheck() {
  editor_.save();
  if (classroom) classroom->checkAgain();
}

bool CourseMode::update() {
  if (!classroom) return false;
  const bool hasNews = classroom->update(playback_.controls().device);
  for (const Diagnostic& warning : classroom->workbook.takeWarnings()) notices_.add(noticeOf(warning));
  return hasNews;
}

void CourseMode::showAnswer() {
  const std::string& answer = classroom->answerPath();
  last_.number = classroom->lesson().number;
  editor_.state = {};
  ui_.tool = Tool::Editor;

  const ScenePtr playing = playback_.controls().scene;
  if (playing->reference() == answer && playing->file().text == SourceFile::fromDisk(answer).text) {
    editor_.code.follow(*playing);
  } else {
    Controls blank = playback_.controls();
    blank.open(blankScene());
    playback_.catchUpWith({});
    playback_.play(blank);
    editor_.code.tryFile(answer);
  }
  editor_.state.reveal = startOfWork(editor_.code.documents.front().text);
}

}  // namespace ks
