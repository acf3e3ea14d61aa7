// All that a window is about, with no window: its parts, and the actions that take several of them.
#pragma once

#include "viewer/session/console.h"
#include "viewer/session/course_mode.h"
#include "viewer/session/crash_marker.h"
#include "viewer/session/exports.h"
#include "viewer/session/inspector.h"
#include "viewer/session/navigator.h"

namespace ks {

class Session {
 public:
  // `program` is the kernelscope executable, if that is not the one running.
  Session(const WindowRequest& request, const Controls& first, Surface& surface, const std::string& program);
  ~Session();

  // Takes in the news from the renderer and the files. Returns whether there was any.
  bool update();
  // Tells the renderer what is wanted now.
  void submit();

  // Whatever goes wrong in these becomes a notice. They leave the course.
  void open(const std::string& input);
  void open(const Preset& preset);

  // For what an earlier run left behind. The last two take the first of the `leftovers`, and the others of
  // its scene.
  void editCrashedScene();
  void restoreDrafts();
  void dismissDrafts();
  std::optional<std::string> crashedScene;
  std::vector<std::shared_ptr<Draft>> leftovers;  // the newest first

  UiState ui;
  Notices notices;
  Console console;
  CrashMarker crashMarker;
  Playback playback;
  Exports exports{playback, notices};
  Editor editor;
  CourseMode course;
  Navigator navigator;
  Inspector inspector;

 private:
  void play(const Controls& next);
  void reload();
  void blameCode(const RenderNews::Failure& failure);
  std::vector<std::shared_ptr<Draft>> takeDraftsOnOffer();

  bool isCounted_;
  bool wasHalted_ = false;
};

}  // namespace ks
