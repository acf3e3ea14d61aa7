// Finds a lesson's answer among a student's files, under the names that uploading gives them.
#pragma once

#include <span>

#include "course/course.h"
#include "course/submissions.h"

namespace ks {

// The files that could be meant for each lesson of the course. More than one is a doubt.
std::vector<std::vector<const SubmittedFile*>> findAnswers(std::span<const Lesson> lessons,
                                                           const Student& student);

// Likewise, those that `answer` could mean by `name`.
std::vector<const SubmittedFile*> findUploadedInclude(const Student& student, const SubmittedFile& answer,
                                                      const fs::path& name);

}  // namespace ks
