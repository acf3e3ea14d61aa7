// Steers a `view ... deep` by itself: the autopilot, and the jump to the nearest minibrot.
// The thinking happens on other threads; update() only picks up the answers.
#pragma once

#include <future>
#include <stop_token>

#include "inputs/deep/navigation.h"
#include "viewer/render_thread.h"

namespace ks {

class Navigator {
 public:
  ~Navigator() { cancel(); }

  bool isFlying() const { return autopilot_.has_value(); }
  bool isSearching() const { return search_.valid(); }
  void toggleAutopilot();
  void seekMinibrot(const Configuration& playing);
  void cancel();

  // Moves `controls.view`. Returns a message if a search has ended.
  std::optional<Notice> update(Controls& controls, RenderThread& renderer);

 private:
  struct Sight {
    HostArray escape;
    View view;
  };

  void fly(Controls& controls, RenderThread& renderer);

  std::optional<Autopilot> autopilot_;
  std::future<std::optional<Sight>> sight_;
  Stopwatch sinceLook_;
  Stopwatch sinceMove_;
  std::stop_source stop_;
  std::future<std::optional<View>> search_;
};

}  // namespace ks
