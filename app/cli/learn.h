// The parts of `kernelscope learn`.
#pragma once

#include <kernelscope/check.h>

#include "cli/commands.h"
#include "cli/output.h"
#include "course/workbook.h"

namespace ks {

// Once, or with --watch on each save until it is interrupted.
int checkLesson(const Options& options, Workbook& workbook, const Lesson& lesson);
int gradeStudents(const Options& options, const Course& course);

// The flags that were given which ask for something other than the window.
std::vector<std::string> learnActions(const Options& options);
// From --device and --timeout.
std::size_t deviceForLessons(const Options& options);
CheckOptions checkOptionsForLessons(const Options& options);

// What to type for that lesson, with the folders that this command was given.
std::string learnCommandLine(const Options& options, const Lesson& lesson, const std::string& flag = "");

Json describeLesson(const Lesson& lesson);

}  // namespace ks
