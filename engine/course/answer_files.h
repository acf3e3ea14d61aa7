// Reads an answer with its includes. Those come from the course if it has them, or else from the answer's own
// folder, and from nowhere else.
#pragma once

#include "course/course.h"

namespace ks {

// An answer need not be on disk.
struct AnswerSource {
  fs::path path;
  // The bytes of a file, by its name from the answer's folder.
  std::function<std::optional<std::string>(const fs::path& name)> read;
};

AnswerSource answerOnDisk(const fs::path& path);

// These throw an InputError if the answer is missing, empty or not text, or if an include is.
// Under the lesson's declarations.
ScenePtr readAnswerScene(const Lesson& lesson, const AnswerSource& answer);
// Of either kind of lesson, the answer first.
std::vector<SourceFile> readAnswerFiles(const Lesson& lesson, const AnswerSource& answer);

}  // namespace ks
