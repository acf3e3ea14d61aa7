// The user's settings.toml. A damaged one is named and left exactly as it is.
#pragma once

#include <kernelscope/diagnostic.h>

#include <optional>

#include "formats/user_settings.h"
#include "platform/files.h"
#include "platform/system.h"

namespace ks {

class SettingsFile {
 public:
  SettingsFile();

  const UserSettings& loaded() const { return loaded_; }
  const std::optional<Diagnostic>& damage() const { return damage_; }
  // Only if something changed and the file was sound. A failure is a warning.
  void save(const UserSettings& settings) const;

 private:
  fs::path path_ = userFolder(UserFolder::Config) / "settings.toml";
  UserSettings loaded_;
  std::optional<Diagnostic> damage_;
};

}  // namespace ks
