#include "course/export_names.h"

#include <algorithm>

#include "base/text.h"

namespace ks {
namespace {

bool isDigits(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

// NAME_ID_assignsubmission_file_, which is a folder or the start of a file's name.
std::optional<Owner> moodleOwner(const fs::path& file) {
  constexpr std::string_view kMark = "_assignsubmission_";
  const std::string path = portablePath(file);
  const std::size_t mark = path.find(kMark);
  if (mark == std::string::npos) return std::nullopt;
  const std::size_t start = path.rfind('/', mark) + 1;
  const std::string who = path.substr(start, mark - start);
  const std::size_t cut = who.rfind('_');
  const std::size_t end = path.find_first_of("_/", mark + kMark.size());
  if (cut == std::string::npos || !isDigits(who.substr(cut + 1)) || end == std::string::npos)
    return std::nullopt;
  return Owner{who.substr(0, cut), who.substr(cut + 1),
               path.substr(end + (path.compare(end, 2, "_/") == 0 ? 2 : 1))};
}

// NAME[_LATE]_USERID_FILEID_original
std::optional<Owner> canvasOwner(const fs::path& file) {
  const std::string name = file.filename().string();
  const std::vector<std::string_view> parts = split(name, '_');
  for (std::size_t id = 1; id + 2 < parts.size(); ++id) {
    if (!isDigits(parts[id]) || !isDigits(parts[id + 1])) continue;
    const std::size_t nameEnd = id > 1 && parts[id - 1] == "LATE" ? id - 1 : id;
    return Owner{name.substr(0, parts[nameEnd].data() - name.data() - 1), std::string(parts[id]),
                 parts[id + 2].data()};
  }
  return std::nullopt;
}

}  // namespace

std::optional<Owner> ownerOf(const fs::path& file, std::span<const Lesson> lessons) {
  if (std::optional<Owner> owner = moodleOwner(file)) return owner;
  const std::optional<Owner> owner = canvasOwner(file);
  const auto isNamed = [&](const Lesson& lesson) {
    return lowercase(owner->name).starts_with(lowercase(lesson.name()));
  };
  const bool hasLessonsName =
      owner && std::ranges::any_of(lessons, [&](const Lesson& lesson) {
        return lowercase(owner->original.string()).find(lowercase(lesson.name())) != std::string::npos;
      });
  return owner && (hasLessonsName || std::ranges::none_of(lessons, isNamed)) ? owner : std::nullopt;
}

}  // namespace ks
