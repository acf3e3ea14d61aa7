// "Check for races": the scene in the editor, run small under Oclgrind while the window goes on.
#pragma once

#include <kernelscope/check.h>

#include "base/task.h"
#include "viewer/session/editor/live_code.h"

namespace ks {

class RaceCheck {
 public:
  // Of the `chosen` settings, it takes those that pick a code path.
  void start(const ScenePtr& scene, const Settings& chosen, CheckOptions options);
  void cancel() { check_.cancel(); }
  // Call often. It forgets what it found once other code is saved. Returns whether there is anything new to
  // show.
  bool update(const std::vector<Document>& documents);

  bool isRunning() const { return check_.isPending(); }
  const std::optional<Verdict>& verdict() const { return verdict_; }

 private:
  std::vector<SourceFile> checked_;
  std::optional<Verdict> verdict_;
  Task<Verdict> check_;
};

}  // namespace ks
