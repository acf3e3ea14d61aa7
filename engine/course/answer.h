// Checks a student's kernels under the lesson's own declarations, and says what is wrong in terms of their
// file.
#pragma once

#include <kernelscope/check.h>

#include "course/course.h"

namespace ks {

// Throws an InputError if the file is missing, empty or not text, or if an include is.
ScenePtr readAnswer(const Lesson& lesson, const fs::path& path);

// Whatever is wrong with the answer is a Finding. A solution that does not run is an InputError.
Verdict checkAnswer(const Lesson& lesson, const fs::path& path, std::size_t device, CheckOptions options);

}  // namespace ks
