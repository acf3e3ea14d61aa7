// progress.toml: how far a student has come. It is a convenience, and no mark depends on it.
#pragma once

#include <kernelscope/diagnostic.h>

#include <map>
#include <string>
#include <string_view>

namespace ks {

struct LessonProgress {
  bool passed = false;  // at any time
  int hints = 0;        // how many are open

  bool operator==(const LessonProgress&) const = default;
};

// By the lesson's file name, so that it survives lessons being added.
using CourseProgress = std::map<std::string, LessonProgress>;

// The file is sound, for all we know, but a later Kernelscope wrote it.
class NewerProgressError : public InputError {
 public:
  using InputError::InputError;
};

CourseProgress parseProgress(std::string_view text, const std::string& file);
std::string formatProgress(const CourseProgress& progress);

}  // namespace ks
