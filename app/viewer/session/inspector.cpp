#include "viewer/session/inspector.h"

#include "base/task.h"

namespace ks {

bool Inspector::update(Playback& playback, bool isOpen, bool hasNewFrames, std::optional<glm::ivec2> pixel) {
  isStale_ |= hasNewFrames;
  const bool hasAnswer = isReady(coming_);
  if (hasAnswer) {
    ++revision;
    try {
      shown = coming_.get();
    } catch (const std::exception&) {
      shown.reset();  // the scene changed under the question; the next one fits
    }
  }
  if (isOpen && !coming_.valid() && playback.playing()) ask(playback, pixel);
  return hasAnswer;
}

void Inspector::ask(Playback& playback, std::optional<glm::ivec2> pixel) {
  constexpr double kAskEveryMs = 150;
  const Configuration& configuration = *playback.status.configuration;
  if (!configuration.layouts.contains(query.buffer)) {
    const auto& buffers = configuration.spec().buffers;
    const auto first = std::ranges::find_if(buffers, [](const BufferSpec& buffer) { return !buffer.source; });
    query = {.buffer = first == buffers.end() ? kScreen : first->name};
  }
  query.wantsOverview = mode == Mode::Image;
  if (pixel) query.pixel = pixel;
  const bool isNew = shown && shown->query != query;
  if (!isNew && !(isStale_ && sinceAsked_.elapsedMs() > kAskEveryMs)) return;
  isStale_ = false;
  sinceAsked_ = {};
  coming_ =
      playback.renderer.ask([request = Inspect{query}](PlayerHost& host) { return host.call(request); });
}

}  // namespace ks
