#include "course/marking_scheme.h"

#include <algorithm>

#include "base/text.h"
#include "check/test_cases.h"
#include "formats/toml_file.h"
#include "scene/check_parser.h"

namespace ks {
namespace {

constexpr int kSchemeVersion = 1;

void readHiddenCases(const toml::node& node, const std::string& file, Lesson& lesson) {
  const Location where = locationOf(node, file);
  if (!lesson.scene) reject(where, "the cases of a host lesson are in its harness, so it takes no 'hidden'");
  const toml::array* list = node.as_array();
  if (!list ||
      !std::all_of(list->begin(), list->end(), [](const toml::node& item) { return item.is_string(); }))
    reject(where, "'hidden' is a list of what follows 'check with', as in [\"resolution=9x70 seed=5\"]");
  for (const toml::node& item : *list) {
    Declaration line(Word{item.as_string()->get(), locationOf(item, file)});
    CheckCase hidden = readCase(line);
    hidden.location = locationOf(item, file);
    hidden.alias = fmt::format("hidden case {}", lesson.hiddenCases.size() + 1);
    // Found in a check, a setting that the lesson does not take would fail every student.
    Scene trial = *lesson.scene;
    trial.spec.checks.cases = {hidden};
    withContext([&] { planTestCases(std::make_shared<const Scene>(trial), {}, CaseBudget::ForDevice); },
                [&](Diagnostic& problem) { problem.location = hidden.location; });
    lesson.hiddenCases.push_back(std::move(hidden));
  }
}

void readLessonScheme(const toml::node& node, const std::string& file, Lesson& lesson) {
  if (!node.is_table()) reject(locationOf(node, file), "expected a table, such as {{ weight = 2 }}");
  for (const auto& [key, value] : *node.as_table()) {
    if (key == "hidden") {
      readHiddenCases(value, file, lesson);
    } else if (key == "weight") {
      lesson.weight = value.is_number() ? value.value<double>() : std::nullopt;
      if (!lesson.weight || !(*lesson.weight >= 0 && *lesson.weight <= 1e6))
        reject(locationOf(value, file), "a weight is a number from 0 to a million");
    } else {
      reject(locationOf(value, file), "a lesson has no '{}'{}", excerpt(key.str()),
             suggestOrList(key.str(), {"weight", "hidden"}));
    }
  }
}

}  // namespace

void applyMarkingScheme(std::string_view text, const std::string& file, std::vector<Lesson>& lessons) {
  const toml::table table = parseToml(text, file);
  requireVersion(table, kSchemeVersion, "marking scheme", file);
  for (const auto& [key, value] : table) {
    if (key != "version" && !(key == "lessons" && value.is_table()))
      reject(locationOf(value, file), "expected a table such as [lessons.\"{}\"], not '{}'",
             lessons.front().name(), excerpt(key.str()));
  }
  if (!table.contains("lessons")) return;
  std::set<int> seen;
  std::vector<std::string> names(lessons.size());
  std::ranges::transform(lessons, names.begin(), &Lesson::name);
  for (const auto& entry : *table["lessons"].as_table()) {
    const std::string name(entry.first.str());
    const auto lesson = std::ranges::find_if(lessons, [&](const Lesson& one) { return one.isCalled(name); });
    if (lesson == lessons.end())
      reject(locationOf(entry.second, file), "there is no lesson '{}'{}", excerpt(name),
             suggestNearest(name, names));
    if (!seen.insert(lesson->number).second)
      reject(locationOf(entry.second, file), "{} is here twice", lesson->name());
    readLessonScheme(entry.second, file, *lesson);
  }
}

}  // namespace ks
