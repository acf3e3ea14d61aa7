// A class's marks, for a spreadsheet, a CI server, the teacher and each student.
#pragma once

#include "course/grading.h"

namespace ks {

// A row for each student and a column for each lesson.
std::string formatMarksCsv(const ClassMarks& marks);
// A suite for each student and a case for each lesson.
std::string formatMarksJunit(const ClassMarks& marks);

// "ada", or "ada (1234)" in an export.
std::string nameAndId(const Student& student);
// "ada and ben handed in identical answers to 01-rings"
std::string describeIdentical(const ClassMarks& marks, const IdenticalAnswers& identical);

// What the teacher should know of how a student's files were read. These are warnings.
std::vector<Diagnostic> doubtsAbout(const ClassMarks& marks, std::size_t student);

inline constexpr const char* kTeachersPage = "index.html";
// For each student, a name that every system takes and no other has.
std::vector<std::string> feedbackFileNames(const std::vector<Student>& students);
// It names no other student. The marks must have been made with `writesFeedback`.
std::string formatFeedback(const ClassMarks& marks, std::size_t student);
std::string formatTeachersPage(const ClassMarks& marks);

}  // namespace ks
