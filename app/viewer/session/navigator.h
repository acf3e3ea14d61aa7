// Steers a `view ... deep` by itself: the autopilot, and the jump to the nearest minibrot.
// The thinking happens on other threads; update() only picks up the answers.
#pragma once

#include <future>
#include <stop_token>

#include "base/task.h"
#include "deep_zoom/navigation.h"
#include "viewer/session/playback.h"

namespace ks {

class Navigator {
 public:
  bool isFlying() const { return autopilot_.has_value(); }
  bool isSearching() const { return search_.isPending(); }
  // These two do nothing unless the view is `deep`.
  void toggleAutopilot(const Playback& playback);
  void seekMinibrot(const Playback& playback);
  void cancel();

  // Moves the view. Returns a message if a search has ended.
  std::optional<Notice> update(Playback& playback);

 private:
  struct Sight {
    HostArray escape;
    View view;
  };

  void fly(Playback& playback);

  std::optional<Autopilot> autopilot_;
  std::future<std::optional<Sight>> sight_;
  Stopwatch sinceLook_;
  Stopwatch sinceMove_;
  Task<std::optional<View>> search_;
};

}  // namespace ks
