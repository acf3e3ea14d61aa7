#include "formats/user_settings.h"

#include "formats/toml_file.h"

namespace ks {
namespace {

constexpr int kSettingsVersion = 1;

}  // namespace

void UserSettings::noteOpened(const std::string& path) {
  constexpr std::size_t kMostRecent = 20;
  std::erase(recent, path);
  recent.insert(recent.begin(), path);
  recent.resize(std::min(recent.size(), kMostRecent));
}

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
  settings.editorShare = number("editor_share", settings.editorShare, UserSettings::kNarrowestEditor,
                                UserSettings::kWidestEditor);
  settings.wrapsCode = table["wrap_code"].value_or(true);
  for (std::size_t i = 0; table["recent"][i]; ++i) {
    if (const auto path = table["recent"][i].value<std::string>()) settings.recent.push_back(*path);
  }
  return settings;
}

std::string formatUserSettings(const UserSettings& settings) {
  std::string text =
      fmt::format("version = {}\ntext_scale = {:.2f}\nwindow_width = {}\nwindow_height = {}\n",
                  kSettingsVersion, settings.textScale, settings.window.width, settings.window.height);
  if (settings.editorShare != UserSettings().editorShare)
    text += fmt::format("editor_share = {:.3f}\n", settings.editorShare);
  if (!settings.wrapsCode) text += "wrap_code = false\n";
  if (settings.recent.empty()) return text;
  text += "recent = [\n";
  for (const std::string& path : settings.recent) text += fmt::format("  {},\n", tomlQuoted(path));
  return text + "]\n";
}

}  // namespace ks
