// The names that Canvas and Moodle give to files in an export.
#pragma once

#include <span>

#include "course/course.h"

namespace ks {

struct Owner {
  std::string name;
  std::string id;
  fs::path original;  // the student's own name for the file
};

// Nothing if the name is of neither kind. The `lessons` tell 01-x_2026_10_05.cl from a student with that id.
std::optional<Owner> ownerOf(const fs::path& file, std::span<const Lesson> lessons);

}  // namespace ks
