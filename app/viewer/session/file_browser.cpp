#include "viewer/session/file_browser.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "platform/system.h"

namespace ks {
namespace {

std::vector<std::pair<std::string, fs::path>> usualPlaces() {
  std::error_code ignored;
  std::vector<std::pair<std::string, fs::path>> places{{"Home", homeFolder()}};
  for (const char* name : {"Desktop", "Documents", "Downloads", "Pictures"})
    places.emplace_back(name, homeFolder() / name);
  places.emplace_back("Your scenes", userFolder(UserFolder::Data) / "scenes");
  places.emplace_back("Current folder", fs::current_path(ignored));
  for (char drive = 'C'; kIsWindows && drive <= 'Z'; ++drive)
    places.emplace_back(fmt::format("{}:", drive), fmt::format("{}:/", drive));
  std::erase_if(places, [&](const auto& place) { return !fs::is_directory(place.second, ignored); });
  return places;
}

}  // namespace

FileBrowser::FileBrowser(Request request) : request_(std::move(request)), places_(usualPlaces()) {
  std::error_code ignored;
  fs::path start = fullPath(request_.start.empty() ? fs::current_path(ignored) : request_.start);
  if (request_.purpose == Purpose::Save && !fs::is_directory(start, ignored))
    name = start.filename().string();
  while (!fs::is_directory(start, ignored) && start != start.parent_path()) start = start.parent_path();
  folder_ = start;
  enter(start);
}

void FileBrowser::enter(const fs::path& folder) {
  std::vector<Entry> found;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
    std::error_code unknown;
    Entry one{entry->path().filename().string(), entry->is_directory(unknown)};
    const auto fits = [&](const std::string& ending) { return hasSuffix(one.name, ending); };
    const bool isWanted =
        request_.purpose != Purpose::Folder &&
        (showsAll_ || request_.endings.empty() || std::ranges::any_of(request_.endings, fits));
    if (!one.name.starts_with('.') && (one.isFolder || isWanted)) found.push_back(std::move(one));
  }
  problem = error ? fmt::format("{} cannot be read: {}", folder.string(), error.message()) : "";
  if (error) return;
  std::ranges::sort(found, {},
                    [](const Entry& entry) { return std::pair(!entry.isFolder, lowercase(entry.name)); });
  folder_ = fullPath(folder);
  if (!folder_.has_filename() && folder_.has_relative_path()) folder_ = folder_.parent_path();
  entries_ = std::move(found);
}

void FileBrowser::showAllFiles(bool all) {
  showsAll_ = all;
  enter(fs::path(folder_));
}

fs::path FileBrowser::target() const {
  std::string_view typed = trim(name);
  // As Windows copies a path.
  if (typed.size() > 1 && typed.starts_with('"') && typed.ends_with('"'))
    typed = typed.substr(1, typed.size() - 2);
  const bool isFromHome = typed == "~" || typed.starts_with("~/");
  fs::path path =
      isFromHome ? homeFolder() / typed.substr(std::min<std::size_t>(2, typed.size())) : folder_ / typed;
  const bool lacksEnding =
      request_.purpose == Purpose::Save && !request_.endings.empty() && !hasSuffix(path, request_.endings[0]);
  if (std::error_code ignored; lacksEnding && !fs::is_directory(path, ignored)) path += request_.endings[0];
  return path;
}

std::optional<fs::path> FileBrowser::choose() {
  const fs::path path = target();
  if (trim(name).empty()) return request_.purpose == Purpose::Folder ? std::optional(folder_) : std::nullopt;
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) {
    enter(path);
    if (problem.empty()) pick("");
  } else if (request_.purpose != Purpose::Save) {
    if (request_.purpose == Purpose::Open && isFile(path)) return fullPath(path);
    problem = fmt::format("There is no {}", path.string());
  } else if (!fs::is_directory(path.parent_path(), ignored)) {
    problem = fmt::format("There is no folder {}", path.parent_path().string());
  } else if (isFile(path) && std::exchange(toReplace_, path) != path) {
    problem = fmt::format("{} is there already.", path.filename().string());
  } else {
    return fullPath(path);
  }
  return std::nullopt;
}

fs::path usualOutputFolder() {
  return canMakeFoldersIn(fs::current_path()) ? fs::current_path()
                                              : ensureFolder(userFolder(UserFolder::Data) / "saved");
}

}  // namespace ks
