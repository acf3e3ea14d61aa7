#include "viewer/session/settings_file.h"

namespace ks {
namespace {

Diagnostic warnOf(const InputError& error, std::string_view consequence) {
  Diagnostic warning = error.diagnostics().front();
  warning.severity = Severity::Warning;
  warning.message += consequence;
  fmt::print(stderr, "{}\n", warning.text());
  return warning;
}

}  // namespace

SettingsFile::SettingsFile() {
  try {
    if (isFile(path_)) loaded_ = parseUserSettings(readFile(path_, kSceneFileLimit), path_.string());
  } catch (const InputError& error) {
    damage_ = warnOf(
        error,
        ". Using the defaults; the file is kept, and no settings are saved until it is mended or removed");
  }
}

void SettingsFile::save(const UserSettings& settings) const {
  if (damage_ || settings == loaded_) return;
  try {
    ensureFolder(path_.parent_path());
    writeFile(path_, formatUserSettings(settings));
  } catch (const InputError& error) {
    warnOf(error, "");
  }
}

}  // namespace ks
