// The window's loop: events in, the last finished picture and the panels out.
#pragma once

#include <optional>

#include "viewer/gui.h"
#include "viewer/lab.h"
#include "viewer/settings_file.h"
#include "viewer/tour.h"

namespace ks {

class Viewer {
 public:
  // `program` is the kernelscope executable, for trials.
  Viewer(const WindowRequest& request, const std::string& program);

  // One turn of the loop. Returns false once the window should close.
  bool tick();
  // Stops the renderer and writes what was asked for. Throws whatever ended the run early.
  RunSummary finish();

  Lab& lab() { return lab_; }
  bool hasEvents() const { return gui_.hasEvents(); }
  const Window& window() const { return window_; }
  // The window as it would look now.
  Bitmap screenshot();

 private:
  struct Opening {
    Controls controls;
    std::optional<std::string> crashedScene;
  };

  static Opening chooseOpening(const WindowRequest& request, const std::string& program);
  Stage stage() const;
  void drawFrame();
  void drawPicture() const;

  WindowRequest request_;
  SettingsFile settingsFile_;
  Opening opening_;
  Window window_;
  Gui gui_;
  GlFramebuffer pictureSource_;
  PictureMailbox mailbox_;
  Lab lab_;
  std::optional<Tour> tour_;

  Stopwatch sinceInput_;
  Stopwatch sinceDrawn_;
  std::string title_;
  std::optional<double> firstPictureMs_;
  int picturesShown_ = 0;
  int draws_ = 0;
  std::map<std::string, double> spentMs_;
};

}  // namespace ks
