// A course is a folder of scene files with gaps, and a folder solutions/ that holds each again, filled in.
#pragma once

#include <string>
#include <vector>

#include "course/lesson_text.h"
#include "platform/files.h"
#include "scene/scene.h"

namespace ks {

struct Lesson {
  int number = 0;        // from 1
  std::string fileName;  // of the lesson, its solution and its answer
  ScenePtr scene;
  SourceFile solution;
  LessonText text;

  // The file's name without .cl.
  const std::string& name() const { return scene->name; }
};

class Course {
 public:
  // An empty path is the course that is built in. Refuses a course of which any lesson is unfit.
  explicit Course(const fs::path& folder = {});

  const fs::path& folder() const { return folder_; }
  const std::vector<Lesson>& lessons() const { return lessons_; }
  // By its number or its file's name.
  const Lesson& find(const std::string& numberOrName) const;
  // Where a student's answers go unless they say otherwise.
  fs::path usualAnswerFolder() const;

 private:
  fs::path folder_;
  std::vector<Lesson> lessons_;
};

// The last part of the path, even of "." or "alice/".
std::string folderName(const fs::path& folder);

// The file in `folder` with that name, in any letter case; or else where it would be.
fs::path findIgnoringCase(const fs::path& folder, const std::string& name);

}  // namespace ks
