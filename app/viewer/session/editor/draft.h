// An editor's unsaved text, kept on disk as it is typed. The text is a plain file in the `unsaved` folder. A
// note in the state folder says what it belongs to, and is locked for as long as its program lives: so a note
// that can be locked is one that the next start must offer back, however that program ended.
#pragma once

#include <cstdio>
#include <future>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "platform/files.h"

namespace ks {

class Draft {
 public:
  // `scene` is as loadScene takes it, and `file` is the one of its files that is being edited.
  Draft(std::string scene, std::string file);

  // Those of programs that have ended. Nobody else is offered them while they are held.
  static std::vector<std::shared_ptr<Draft>> leftovers();

  // Call often. It writes in the background, one version at a time, and throws a failure once.
  void follow(const std::string& text);
  // Waits for the disk, as the user is then told that the edits are kept.
  void writeNow(const std::string& text);
  // The text stays on disk, but is not offered back.
  void dismiss();
  // The text has been saved or undone.
  void discard();

  const std::string& scene() const { return scene_; }
  const std::string& file() const { return file_; }
  const fs::path& path() const { return path_; }

 private:
  fs::path notePath() const;
  void write(const std::string& text, Flush flush);
  void settle();

  std::string scene_;
  std::string file_;
  fs::path path_;
  File note_;  // locked
  std::optional<std::string> sent_;
  bool hasFailed_ = false;
  std::future<void> writing_;  // last, so that it is waited for first
};

}  // namespace ks
