// Notices when files change, by asking their state. That sees every way of saving, renames included.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>

namespace ks {

class FileWatch {
 public:
  // A file that is watched already keeps any change that has not been reported yet.
  void add(const std::string& path) { stamps_.try_emplace(path, stampOf(path)); }
  void clear() { stamps_.clear(); }
  // Since the last call.
  bool changed();

 private:
  using Stamp = std::array<std::int64_t, 6>;
  static Stamp stampOf(const std::string& path);

  std::map<std::string, Stamp> stamps_;
};

}  // namespace ks
