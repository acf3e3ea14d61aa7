// Marks a class by checking its answers afresh. It writes nothing among them.
#pragma once

#include <functional>
#include <span>

#include "course/answer.h"
#include "course/submissions.h"

namespace ks {

struct Mark {
  Verdict verdict;        // without its pictures
  std::string file;       // that was marked, if there is just one
  std::string otherName;  // that file's, if it is not the lesson's
  bool isMissing = false;
  bool isInDoubt = false;                   // several files could be meant
  std::shared_ptr<const std::string> html;  // for the student, with the pictures

  // "missing", or the verdict's status.
  const char* word() const { return isMissing ? "missing" : statusName(verdict.status()); }
  bool isPass() const { return verdict.status() == Verdict::Status::Passed; }
};

// Answers that differ only in comments and spaces, and are not just the lesson as it was handed out.
struct IdenticalAnswers {
  std::size_t lesson = 0;
  std::vector<std::size_t> students;
  bool areTheSolution = false;
};

struct ClassMarks {
  std::vector<Lesson> lessons;
  std::vector<Student> students;
  std::vector<std::vector<Mark>> marks;  // by student, then lesson
  std::vector<IdenticalAnswers> identical;
  std::vector<std::string> unusedFiles;  // by student, as a list in words

  int passedCount(std::size_t student) const;
  bool isWeighted() const;
  double score(std::size_t student) const;
  double fullScore() const;
};

struct GradingOptions {
  std::size_t device = 0;
  CheckOptions check;
  std::optional<int> onlyLesson;  // by its number
  bool writesFeedback = false;
  std::function<void()> onMarked;  // after each answer, never by two threads at once
};

// `lessons` are all those of the course.
ClassMarks gradeClass(const std::vector<Lesson>& lessons, std::vector<Student> students,
                      GradingOptions options);

}  // namespace ks
