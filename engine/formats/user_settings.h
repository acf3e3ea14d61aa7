// What the window remembers between runs, in settings.toml.
#pragma once

#include <kernelscope/bitmap.h>

#include <string>
#include <string_view>
#include <vector>

namespace ks {

struct UserSettings {
  static constexpr double kSmallestText = 0.6;
  static constexpr double kLargestText = 3;
  static constexpr double kNarrowestEditor = 0.3;
  static constexpr double kWidestEditor = 0.8;

  double textScale = 1;
  Size window{1280, 720};
  double editorShare = 0.55;  // of the window's width
  bool wrapsCode = true;
  std::vector<std::string> recent;  // full paths, the latest first

  void noteOpened(const std::string& path);

  bool operator==(const UserSettings&) const = default;
};

UserSettings parseUserSettings(std::string_view text, const std::string& file);
std::string formatUserSettings(const UserSettings& settings);

}  // namespace ks
