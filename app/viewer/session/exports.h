// All that the window saves of a scene. Each outcome is a notice.
#pragma once

#include "viewer/session/playback.h"

namespace ks {

class Exports {
 public:
  Exports(Playback& playback, Notices& notices) : playback_(playback), notices_(notices) {}

  void savePicture();
  void savePreset();
  void saveBuffer(const std::string& name);
  void saveTrace();
  // Does nothing unless the view is `deep`.
  void saveLocation(const std::string& ending);
  void toggleRecording();
  std::string renderCommandLine() const;

  // Has the gallery's card of one of the user's files show what these controls draw, once they have settled.
  void orderThumbnail(const fs::path& file, const Controls& controls) { thumbnailOrder_ = {file, controls}; }
  bool hasThumbnailOrderFor(const ScenePtr& scene) const {
    return thumbnailOrder_ && thumbnailOrder_->controls.scene == scene;
  }
  // Call often.
  void takeThumbnailWhenDue();

 private:
  struct ThumbnailOrder {
    fs::path file;
    Controls controls;
    Stopwatch playing;
  };

  // In the current folder, or in our data folder if that cannot be written.
  fs::path newOutputPath(const std::string& ending) const;

  Playback& playback_;
  Notices& notices_;
  std::optional<ThumbnailOrder> thumbnailOrder_;
};

}  // namespace ks
