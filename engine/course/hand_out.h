// Makes the students' copy of a teacher's course: what the solutions compute takes their place.
#pragma once

#include <kernelscope/check.h>

#include "course/course.h"

namespace ks {

// `folder` must be new or empty, and is left so if a solution does not pass.
void handOutCourse(const Course& course, const fs::path& folder, std::size_t device,
                   const CheckOptions& options);

}  // namespace ks
