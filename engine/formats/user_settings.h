// What the window remembers between runs, in settings.toml.
#pragma once

#include <kernelscope/bitmap.h>

#include <string>
#include <string_view>

namespace ks {

struct UserSettings {
  static constexpr double kSmallestText = 0.6;
  static constexpr double kLargestText = 3;

  double textScale = 1;
  Size window{1280, 720};

  bool operator==(const UserSettings&) const = default;
};

UserSettings parseUserSettings(std::string_view text, const std::string& file);
std::string formatUserSettings(const UserSettings& settings);

}  // namespace ks
