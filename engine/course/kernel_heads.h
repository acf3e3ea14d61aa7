// Compares the heads of an answer's kernels with those that were handed out.
#pragma once

#include <kernelscope/check.h>

#include "course/course.h"

namespace ks {

// These are plain without a compiler.
std::vector<Finding> findRenamedKernels(const Lesson& lesson, const Scene& answer);
// For an answer that failed. A head may change freely as long as the answer is right.
std::vector<Finding> adviseOnKernelHeads(const Lesson& lesson, const Scene& answer, bool failedToBuild);

}  // namespace ks
