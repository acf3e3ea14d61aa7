#include "viewer/session/library.h"

#include <algorithm>
#include <set>

#include "base/embedded.h"
#include "base/text.h"
#include "formats/toml_file.h"
#include "platform/files.h"
#include "platform/system.h"
#include "scene/scene.h"
#include "viewer/session/thumbnails.h"

namespace ks {
namespace {

// Each category with its scenes, the best first.
std::vector<std::pair<std::string, std::vector<std::string_view>>> shippedCategories() {
  std::vector<std::pair<std::string, std::vector<std::string_view>>> categories;
  for (const std::string_view line : split(trim(findEmbedded("assets/categories.txt").value()), '\n'))
    categories.emplace_back(line.substr(0, line.find(':')),
                            split(trim(line.substr(line.find(':') + 1)), ' '));
  return categories;
}

const std::vector<LibraryEntry>& shippedEntries() {
  static const std::vector<LibraryEntry> entries = [] {
    std::vector<LibraryEntry> all;
    const std::vector<Preset> presets = shippedPresets();
    for (const auto& [category, scenes] : shippedCategories()) {
      for (const std::string_view view : scenes) {
        const std::string scene(view);
        all.push_back({scene, scene, loadScene(scene)->spec.summary, category});
        for (const Preset& preset : presets) {
          const std::string name = fs::path(preset.file).stem().string();
          if (preset.scene == scene)
            all.push_back({name, preset.title.empty() ? name : preset.title, "kernelscope " + name, category,
                           scene, false, preset.inTour});
        }
      }
    }
    return all;
  }();
  return entries;
}

LibraryEntry ownEntry(const std::string& path) {
  LibraryEntry entry{path, fs::path(path).stem().string(), path, kOwnCategory, "", true};
  if (hasSuffix(path, ".cl")) return entry;
  try {
    const Preset preset = parsePreset(readFile(path, kSceneFileLimit), path);
    entry.scene = hasSuffix(preset.scene, ".cl") ? fullPath(preset.scenePath()) : lowercase(preset.scene);
    if (!preset.title.empty()) entry.title = preset.title;
  } catch (const InputError&) {
    // Opening it says why.
  }
  return entry;
}

}  // namespace

std::vector<LibraryEntry> gatherLibrary(const std::vector<std::string>& recent) {
  std::vector<std::string> paths = recent;
  std::set<std::string> kept;
  for (const char* folder : {"scenes", "presets", "received"}) {
    std::error_code unreadable;
    for (fs::recursive_directory_iterator entry(userFolder(UserFolder::Data) / folder, unreadable), end;
         entry != end; entry.increment(unreadable)) {
      if (hasSuffix(entry->path(), folder == std::string_view("scenes") ? ".cl" : ".toml"))
        kept.insert(fullPath(entry->path()));
    }
  }
  for (const std::string& path : recent) kept.erase(path);
  paths.insert(paths.end(), kept.begin(), kept.end());
  std::vector<LibraryEntry> library;
  for (const std::string& path : paths) {
    if (isSceneOrPreset(path) && isFile(path)) library.push_back(ownEntry(path));
  }
  library.insert(library.end(), shippedEntries().begin(), shippedEntries().end());
  return library;
}

std::vector<std::string> libraryCategories() {
  std::vector<std::string> names{kOwnCategory, kBestCategory};
  for (const auto& category : shippedCategories()) names.push_back(category.first);
  return names;
}

std::vector<LibraryEntry> searchLibrary(const std::vector<LibraryEntry>& library, const std::string& category,
                                        const std::string& search) {
  const std::string wanted = lowercase(trim(search));
  std::vector<LibraryEntry> found;
  std::set<std::string> haveTheirBest;
  std::vector<LibraryEntry> best;
  for (const LibraryEntry& entry : library) {
    const std::string words =
        lowercase(fmt::format("{} {} {}", entry.title, entry.isOwn ? "" : entry.description,
                              fs::path(entry.scene).stem().string()));
    if (!std::ranges::all_of(split(wanted, ' '),
                             [&](std::string_view word) { return words.find(word) != std::string::npos; }))
      continue;
    if (category.empty() || category == entry.category) found.push_back(entry);
    // Above all the rest there is room for one of each scene.
    if (entry.isBest && (category == kBestCategory || haveTheirBest.insert(entry.scene).second))
      best.emplace_back(entry).category = kBestCategory;
  }
  if (category == kBestCategory || (category.empty() && wanted.empty()))
    found.insert(std::ranges::find(found, false, &LibraryEntry::isOwn), best.begin(), best.end());
  return found;
}

fs::path saveOwnPreset(const Preset& preset) {
  fs::path path = unusedPath(ensureFolder(userFolder(UserFolder::Data) / "presets") /
                             (fs::path(preset.scene).stem().string() + ".toml"));
  writeFile(path, formatPreset(preset));
  return path;
}

// Only that line changes, so comments stay.
void renamePreset(const fs::path& file, const std::string& title) {
  const std::string text = readTextFile(file, kSceneFileLimit);
  const toml::table table = parseToml(text, file.string());
  std::vector<std::string> lines;
  for (const std::string_view line : split(text, '\n')) lines.emplace_back(line);
  auto place = lines.begin();
  if (const toml::node* old = table.get("title"))
    place = lines.erase(place + old->source().begin.line - 1, place + old->source().end.line);
  lines.insert(place, "title = " + tomlQuoted(title));
  writeFile(file, join(lines, "\n"));
}

fs::path deletePreset(const fs::path& file) {
  fs::path folder = ensureFolder(userFolder(UserFolder::Data) / "deleted");
  writeFile(unusedPath(folder / file.filename()), readFile(file, kSceneFileLimit));
  fs::remove(file);
  std::error_code none;
  fs::remove(thumbnailOf(file), none);
  return folder;
}

}  // namespace ks
