// A note on disk that this process is running a user's code. A clean exit removes it, so one that is left
// over tells the next start which file took the program down.
#pragma once

#include <optional>
#include <string>

namespace ks {

class CrashMarker {
 public:
  CrashMarker() = default;
  ~CrashMarker() { set(""); }
  CrashMarker(const CrashMarker&) = delete;
  CrashMarker& operator=(const CrashMarker&) = delete;

  // An empty path removes the note.
  void set(const std::string& scenePath);

  // The scene that a dead process was running, if any. Its note is removed.
  static std::optional<std::string> takeLeftover();

 private:
  std::string marked_;
};

}  // namespace ks
