// A course is a folder of scene files and C programs with gaps, and a folder solutions/ that holds each
// again, filled in. docs/guide/writing-lessons.md has the layout.
#pragma once

#include <string>
#include <vector>

#include "course/lesson_text.h"
#include "platform/files.h"
#include "scene/scene.h"

namespace ks {

inline constexpr const char* kSolutionsFolder = "solutions";
inline constexpr const char* kHarnessFolder = "harness";
inline constexpr const char* kExpectedFolder = "expected";  // what the solutions computed, in their place

struct Lesson {
  int number = 0;        // from 1
  std::string fileName;  // of the lesson, its solution and its answer
  SourceFile file;
  ScenePtr scene;                      // null if its answer is host code
  std::optional<SourceFile> solution;  // unless the teacher keeps it
  LessonText text;
  // For marking; see marking_scheme.h.
  std::optional<double> weight;
  std::vector<CheckCase> hiddenCases;

  // The file's name without its ending.
  std::string name() const { return fs::path(fileName).stem().string(); }
  // By its number, or its file's name with or without the ending.
  bool isCalled(const std::string& numberOrName) const;
  // Empty in the course that is built in.
  fs::path folder() const { return file.embedded ? fs::path() : fs::path(file.path).parent_path(); }
  // A file of its course, such as "harness/spy.h", if there is one.
  std::optional<SourceFile> courseFile(const std::string& name) const;
  // Whether it is host code that runs through our emulation of sharing.
  bool isEmulated() const;
  // The lesson's own, and all that it includes.
  std::vector<SourceFile> files() const;
};

class Course {
 public:
  // An empty path is the course that is built in. Refuses a course of which any lesson is unfit.
  explicit Course(const fs::path& folder = {});

  const fs::path& folder() const { return folder_; }
  const std::vector<Lesson>& lessons() const { return lessons_; }
  const Lesson& find(const std::string& numberOrName) const;
  // Where a student's answers go unless they say otherwise.
  fs::path usualAnswerFolder() const;

 private:
  fs::path folder_;
  std::vector<Lesson> lessons_;
};

// Whether a line of a lesson names a file among the solutions, or `self`, which stands for one.
bool needsSolution(const BufferCheck& line);

// By which the lesson includes one of its files().
fs::path nameInCourse(const Lesson& lesson, const SourceFile& include);

// The last part of the path, even of "." or "alice/".
std::string folderName(const fs::path& folder);

// The file in `folder` with that name, in any letter case; or else where it would be.
fs::path findIgnoringCase(const fs::path& folder, const std::string& name);

}  // namespace ks
