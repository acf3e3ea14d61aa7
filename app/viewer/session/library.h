// What there is to open: the user's own scenes and presets, and the shipped ones.
#pragma once

#include <kernelscope/preset.h>

#include "platform/paths.h"

namespace ks {

struct LibraryEntry {
  std::string input;  // as the command line would take it
  std::string title;
  std::string description;
  std::string category;
  std::string scene;  // of a preset, as Scene::reference gives it
  bool isOwn = false;
  bool isBest = false;
};

inline constexpr const char* kOwnCategory = "Yours";
inline constexpr const char* kBestCategory = "Best";

// The user's first, with those of the `recent` files that are scenes or presets; then by category.
std::vector<LibraryEntry> gatherLibrary(const std::vector<std::string>& recent);
// Those two first.
std::vector<std::string> libraryCategories();
// With no `category`, from all; and with no `search` either, the best stand once more after the user's own.
std::vector<LibraryEntry> searchLibrary(const std::vector<LibraryEntry>& library, const std::string& category,
                                        const std::string& search);

// Of the user's own presets. Saving never replaces one, and deleting moves it to a folder that it returns.
fs::path saveOwnPreset(const Preset& preset);
void renamePreset(const fs::path& file, const std::string& title);
fs::path deletePreset(const fs::path& file);

}  // namespace ks
