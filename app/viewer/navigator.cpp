#include "viewer/navigator.h"

#include "base/futures.h"

namespace ks {

void Navigator::toggleAutopilot() {
  const bool wasFlying = isFlying();
  cancel();
  if (!wasFlying) autopilot_.emplace();
  sinceMove_ = {};
}

void Navigator::seekMinibrot(const Configuration& playing) {
  cancel();
  stop_ = {};
  search_ = std::async(std::launch::async, findMinibrot, playing.controls.view, playing.canvas,
                       playing.parameters, stop_.get_token());
}

void Navigator::cancel() {
  stop_.request_stop();
  search_ = {};
  sight_ = {};
  autopilot_.reset();
}

std::optional<Notice> Navigator::update(Controls& controls, RenderThread& renderer) {
  if (autopilot_) fly(controls, renderer);
  if (!isReady(search_)) return std::nullopt;
  const std::optional<View> found = search_.get();
  if (!found) return Notice{"No minibrot was found near the centre; zoom in on the boundary and try again"};
  controls.view = *found;
  return Notice{"Found a minibrot"};
}

void Navigator::fly(Controls& controls, RenderThread& renderer) {
  constexpr double kLookEveryMs = 250;
  if (isReady(sight_)) {
    if (const std::optional<Sight> sight = sight_.get()) autopilot_->look(sight->escape, sight->view);
  }
  if (!sight_.valid() && sinceLook_.elapsedMs() > kLookEveryMs) {
    sinceLook_ = {};
    sight_ = renderer.ask([](Player& player) -> std::optional<Sight> {
      // A frame that was abandoned for a newer view holds only part of a picture.
      if (player.samplesTaken() == 0) player.renderFrame(1);
      if (!player.configuration().layouts.contains("escape")) return std::nullopt;
      return Sight{player.readBuffer("escape"), player.configuration().controls.view};
    });
  }
  autopilot_->fly(controls.view, controls.size,
                  std::min(0.1, std::exchange(sinceMove_, {}).elapsedMs() / 1000));
}

}  // namespace ks
