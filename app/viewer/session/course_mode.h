// Takes the window into the course, from lesson to lesson, and out again.
#pragma once

#include "viewer/session/classroom.h"
#include "viewer/session/editor/editor.h"
#include "viewer/session/playback.h"
#include "viewer/session/ui_state.h"

namespace ks {

class CourseMode {
 public:
  CourseMode(CheckOptions checking, Playback& playback, Editor& editor, UiState& ui, Notices& notices)
      : checking_(std::move(checking)), playback_(playback), editor_(editor), ui_(ui), notices_(notices) {}

  // Throws if the lesson cannot be opened.
  void open(const LessonRequest& lesson);
  // In these two, that becomes a notice.
  void openLesson(const Lesson& lesson);
  void resume();
  void leave();
  // Saves the code, and has an answer checked again even if it is unchanged.
  void saveAndCheck();

  // Call often. Returns whether there is anything new to show.
  bool update();

  std::unique_ptr<Classroom> classroom;  // null outside the course

 private:
  void showAnswer();

  CheckOptions checking_;
  Playback& playback_;
  Editor& editor_;
  UiState& ui_;
  Notices& notices_;
  LessonRequest last_;
};

}  // namespace ks
