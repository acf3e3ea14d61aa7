// The window's loop: events in, the last finished picture and the panels out.
#pragma once

#include <optional>

#include "viewer/gl_surface.h"
#include "viewer/gui.h"
#include "viewer/session/settings_file.h"
#include "viewer/tour.h"
#include "viewer/workspace.h"

namespace ks {

class Viewer {
 public:
  // `program` is the kernelscope executable, if that is not the one running.
  Viewer(const WindowRequest& request, const std::string& program = "");

  // One turn of the loop. Returns false once the window should close.
  bool tick();
  // Stops the renderer and writes what was asked for. Throws whatever ended the run early.
  RunSummary finish();

  Workspace& workspace() { return workspace_; }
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
  // Whether it is a person's own work, to remember for next time.
  bool keepsPlace() const;
  void showWindow();
  Viewport viewport() const;
  void drawFrame();
  void drawPicture() const;

  WindowRequest request_;
  SettingsFile settingsFile_;
  Opening opening_;
  Window window_;
  Gui gui_;
  GlFramebuffer pictureSource_;
  PictureMailbox mailbox_;
  GlSurface surface_;
  Workspace workspace_;
  std::optional<Tour> tour_;

  Stopwatch sinceInput_;
  Stopwatch sinceDrawn_;
  double shortestFrameMs_ = 0;  // where the swap does not keep the pace
  bool isShown_ = false;
  std::string title_;
  std::optional<double> firstPictureMs_;
  int picturesShown_ = 0;
  int draws_ = 0;
  std::map<std::string, double> spentMs_;
};

}  // namespace ks
