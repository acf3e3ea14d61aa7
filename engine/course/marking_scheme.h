// marking.toml: what only the teacher knows of each lesson, which is its weight and its hidden cases.
#pragma once

#include "course/course.h"

namespace ks {

inline constexpr const char* kSchemeFile = "marking.toml";

// `file` is for messages.
void applyMarkingScheme(std::string_view text, const std::string& file, std::vector<Lesson>& lessons);

}  // namespace ks
