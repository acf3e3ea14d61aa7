#include "viewer/session/navigator.h"

#include "base/task.h"

namespace ks {

void Navigator::toggleAutopilot(const Playback& playback) {
  if (!playback.controls().view.deep) return;
  const bool wasFlying = isFlying();
  cancel();
  if (!wasFlying) autopilot_.emplace();
  sinceMove_ = {};
}

void Navigator::seekMinibrot(const Playback& playback) {
  if (playback.isLoading() || !playback.playing() || !playback.controls().view.deep) return;
  cancel();
  search_.start([view = playback.controls().view,
                 playing = playback.status.configuration](const std::stop_token& stop) {
    return findMinibrot(view, playing->canvas, playing->parameters, stop);
  });
}

void Navigator::cancel() {
  search_.cancel();
  sight_ = {};
  autopilot_.reset();
}

std::optional<Notice> Navigator::update(Playback& playback) {
  if (autopilot_) fly(playback);
  if (!search_.isReady()) return std::nullopt;
  const std::optional<View> found = search_.get();
  if (!found) return Notice{"No minibrot was found near the centre; zoom in on the boundary and try again"};
  playback.controls().view = *found;
  return Notice{"Found a minibrot"};
}

void Navigator::fly(Playback& playback) {
  constexpr double kLookEveryMs = 250;
  if (isReady(sight_)) {
    if (const std::optional<Sight> sight = sight_.get()) autopilot_->look(sight->escape, sight->view);
  }
  if (!sight_.valid() && sinceLook_.elapsedMs() > kLookEveryMs) {
    sinceLook_ = {};
    sight_ = playback.renderer.ask([](PlayerHost& host) -> std::optional<Sight> {
      // A frame that was abandoned for a newer view holds only part of a picture.
      if (host.status().progress.samples == 0) host.draw({kFixedDt, 1});
      const auto configuration = host.status().configuration;
      if (!configuration->layouts.contains("escape")) return std::nullopt;
      return Sight{host.call(ReadBuffer{"escape"}), configuration->controls.view};
    });
  }
  autopilot_->fly(playback.controls().view, playback.controls().size,
                  std::min(0.1, std::exchange(sinceMove_, {}).elapsedMs() / 1000));
}

}  // namespace ks
