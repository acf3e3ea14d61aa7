// Checks a lesson whose answer is a C program: compiles it with the lesson's harness, runs it, and reads the
// harness's report. docs/guide/host-lessons.md has the contract.
#pragma once

#include <kernelscope/check.h>

#include "course/course.h"

namespace ks {

// `program` is the answer and its includes. It is a skip with no compiler, or no emulation where that is
// needed.
Verdict checkHostProgram(const Lesson& lesson, const std::vector<SourceFile>& program, std::size_t device,
                         const CheckOptions& options);

}  // namespace ks
