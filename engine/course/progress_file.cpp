#include "course/progress_file.h"

#include "base/text.h"
#include "formats/toml_file.h"

namespace ks {
namespace {

constexpr int kProgressVersion = 1;

LessonProgress readLessonProgress(const toml::node& node, const std::string& file) {
  const toml::table* entry = node.as_table();
  const auto passed = entry ? (*entry)["passed"].value_exact<bool>() : std::nullopt;
  const auto hints = entry ? (*entry)["hints"].value_exact<std::int64_t>() : std::nullopt;
  if (!passed || !hints || *hints < 0 || *hints > INT32_MAX)
    reject(locationOf(node, file), "expected a lesson's progress, such as {{ passed = true, hints = 1 }}");
  return {*passed, static_cast<int>(*hints)};
}

}  // namespace

CourseProgress parseProgress(std::string_view text, const std::string& file) {
  const toml::table table = parseToml(text, file);
  try {
    requireVersion(table, kProgressVersion, "progress", file);
  } catch (const InputError& error) {
    if (table["version"].value_or(0.0) > kProgressVersion) throw NewerProgressError(error.diagnostics());
    throw;
  }
  const toml::table* lessons = table["lessons"].as_table();
  if (!lessons) reject({file}, "the table [lessons] is missing");
  CourseProgress progress;
  for (const auto& [name, node] : *lessons)
    progress[std::string(name.str())] = readLessonProgress(node, file);
  return progress;
}

std::string formatProgress(const CourseProgress& progress) {
  std::string text = fmt::format("version = {}\n\n[lessons]\n", kProgressVersion);
  for (const auto& [name, lesson] : progress)
    text +=
        fmt::format("{} = {{ passed = {}, hints = {} }}\n", tomlQuoted(name), lesson.passed, lesson.hints);
  return text;
}

}  // namespace ks
