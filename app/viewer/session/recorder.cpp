#include "viewer/session/recorder.h"

namespace ks {

std::optional<Recorder::Event> Recorder::follow(const fs::path& path) try {
  if (path == path_) return std::nullopt;
  const fs::path finished = std::exchange(path_, path);
  std::optional<Event> event;
  if (video_) {
    video_->commit();
    event = Event{Notice{"Saved " + finished.string()}};
  }
  video_.reset();
  if (!path.empty()) video_ = std::make_unique<VideoWriter>(path, dt_);
  return event;
} catch (const std::exception& error) {
  video_.reset();
  return Event{noticeOf(error), true};
}

std::optional<Recorder::Event> Recorder::add(const Bitmap& picture) try {
  if (video_->accepts(picture.size)) {
    video_->add(picture);
    return std::nullopt;
  }
  video_->commit();
  video_.reset();
  return Event{{fmt::format("The picture's size changed, so {} ends here", path_.string())}, true};
} catch (const std::exception& error) {
  video_.reset();
  return Event{noticeOf(error), true};
}

}  // namespace ks
