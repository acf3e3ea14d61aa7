// The window's video recording. It lives in the window's process, so that it outlasts any worker.
#pragma once

#include "formats/video_writer.h"
#include "viewer/session/notices.h"

namespace ks {

class Recorder {
 public:
  struct Event {
    Notice notice;
    bool hasStopped = false;  // by itself
  };

  explicit Recorder(double dt) : dt_(dt) {}

  bool isRecording() const { return video_ != nullptr; }
  // Finishes the recording in progress if `path` is another, and starts one unless it is empty.
  std::optional<Event> follow(const fs::path& path);
  std::optional<Event> add(const Bitmap& picture);

 private:
  double dt_;
  fs::path path_;
  std::unique_ptr<VideoWriter> video_;
};

}  // namespace ks
