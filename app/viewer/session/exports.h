// All that the window saves of a scene. Each outcome is a notice.
#pragma once

#include "viewer/session/animator.h"
#include "viewer/session/export_job.h"
#include "viewer/session/playback.h"

namespace ks {

// The snapshot or the preset that saveForNextTime() last wrote, if there is one.
std::optional<fs::path> lastWork();

class Exports {
 public:
  Exports(Playback& playback, Animator& animator, Notices& notices, std::string program)
      : playback_(playback), animator_(animator), notices_(notices), program_(std::move(program)) {}

  void savePicture();
  // Returns its file, or "".
  std::string savePreset(const std::string& title = "");
  // As a preset, before they would be lost. If that fails it says so and returns false, but only once.
  bool keepUnsavedKeys();
  void saveSimulation(const fs::path& path);
  // For the next start to offer. It waits a moment for a simulation's state, and does without if that is slow
  // or large.
  void saveForNextTime();
  // For the next filter to open. It is written by the time that the renderer comes to another scene.
  fs::path saveAsInput();
  void saveBuffer(const std::string& name);
  void saveTrace();
  // Does nothing unless the view is `deep`.
  void saveLocation(const std::string& ending);
  void toggleRecording();
  std::string renderCommandLine() const;

  // Fills `order` in for what is on screen. The folder stays as it was.
  void prepareOrder(ExportOrder::Kind kind);
  void startOrder();
  // Call often. Returns whether there is anything new to show.
  bool update();

  ExportOrder order;
  std::optional<ExportJob> job;

  // Has the gallery's card of one of the user's files show what these controls draw, once they have settled.
  void orderThumbnail(const fs::path& file, const Controls& controls) { thumbnailOrder_ = {file, controls}; }
  bool hasThumbnailOrderFor(const ScenePtr& scene) const {
    return thumbnailOrder_ && thumbnailOrder_->controls.scene == scene;
  }

 private:
  struct ThumbnailOrder {
    fs::path file;
    Controls controls;
    Stopwatch playing;
  };

  void savePictureAs(const fs::path& path, bool needsNewName);
  void takeThumbnailWhenDue();
  Preset presetOfSettings() const;
  fs::path newOutputPath(const std::string& ending) const;

  Playback& playback_;
  Animator& animator_;
  Notices& notices_;
  std::string program_;
  std::optional<ThumbnailOrder> thumbnailOrder_;
};

}  // namespace ks
