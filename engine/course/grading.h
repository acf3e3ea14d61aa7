// Marks students' folders by checking the answers in them afresh. It writes nothing there.
#pragma once

#include <functional>
#include <span>

#include "course/answer.h"

namespace ks {

struct Mark {
  Verdict verdict;  // without its pictures
  bool isMissing = false;

  // "missing", or the verdict's status.
  const char* word() const { return isMissing ? "missing" : statusName(verdict.status()); }
};

struct StudentMarks {
  std::string name;  // the folder's, or its whole path where two have the same
  fs::path folder;
  std::vector<Mark> marks;  // one for each lesson

  int passedCount() const;
};

// `onMarked` is called after each answer, never by two threads at once.
std::vector<StudentMarks> gradeFolders(std::span<const Lesson> lessons, const std::vector<fs::path>& folders,
                                       std::size_t device, CheckOptions options,
                                       const std::function<void()>& onMarked = {});

// A row for each student and a column for each lesson.
std::string formatMarksCsv(std::span<const Lesson> lessons, const std::vector<StudentMarks>& students);
// A suite for each student and a case for each lesson.
std::string formatMarksJunit(const std::vector<StudentMarks>& students);

}  // namespace ks
