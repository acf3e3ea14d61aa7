// Checks a student's answer as the lesson declares, and says what is wrong in terms of their file.
#pragma once

#include <kernelscope/check.h>

#include "course/answer_files.h"

namespace ks {

// Whatever is wrong with the answer is a Finding. A solution that does not run is an InputError.
Verdict checkAnswer(const Lesson& lesson, const AnswerSource& answer, std::size_t device,
                    CheckOptions options);

// Checks the solution, and keeps what it computes in `folder`, so that answers can be checked without it.
Verdict recordSolution(const Lesson& lesson, const fs::path& folder, std::size_t device,
                       CheckOptions options);

}  // namespace ks
