#include "formats/user_settings.h"

#include "formats/toml_file.h"

namespace ks {
namespace {

constexpr int kSettingsVersion = 1;

}  // namespace

UserSettings parseUserSettings(std::string_view text, const std::string& file) {
  const toml::table table = parseToml(text, file);
  requireVersion(table, kSettingsVersion, "settings", file);
  const auto number = [&](const char* key, double fallback, double low, double high) {
    const toml::node* node = table.get(key);
    if (!node) return fallback;
    const auto value = node->value<double>();
    if (!value || !(*value >= low && *value <= high))
      reject(locationOf(*node, file), "'{}' must be a number from {} to {}", key, low, high);
    return *value;
  };
  UserSettings settings;
  settings.textScale =
      number("text_scale", settings.textScale, UserSettings::kSmallestText, UserSettings::kLargestText);
  settings.window.width = static_cast<int>(number("window_width", settings.window.width, 1, 32768));
  settings.window.height = static_cast<int>(number("window_height", settings.window.height, 1, 32768));
  return settings;
}

std::string formatUserSettings(const UserSettings& settings) {
  return fmt::format("version = {}\ntext_scale = {:.2f}\nwindow_width = {}\nwindow_height = {}\n",
                     kSettingsVersion, settings.textScale, settings.window.width, settings.window.height);
}

}  // namespace ks
