// All that a window is about, with no window: its parts, and the actions that take several of them.
#pragma once

#include "runtime/packed_scene.h"
#include "viewer/session/console.h"
#include "viewer/session/course_mode.h"
#include "viewer/session/crash_marker.h"
#include "viewer/session/exports.h"
#include "viewer/session/file_browser.h"
#include "viewer/session/inspector.h"
#include "viewer/session/library.h"
#include "viewer/session/navigator.h"
#include "viewer/session/undo_history.h"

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

  // From the template, among the user's scenes.
  void newScene();
  void browseToOpen();
  void browseToSaveAs();
  void browseToSaveSimulation();
  // Takes the browser's choice, if it has one.
  void acceptBrowser();
  // Opens the file that `toTrust` holds.
  void trust();
  // The gallery then opens, for choosing that filter.
  void passPictureOn();
  void undo() { travelTo(history.undo()); }
  void redo() { travelTo(history.redo()); }
  // Reads the user's scenes and presets again.
  void refreshLibrary() { library = gatherLibrary(ui.settings.recent); }
  // Among the recent files, with a thumbnail.
  void remember(const std::string& input);

  std::optional<FileBrowser> browser;
  std::optional<PackedScene> toTrust;
  std::vector<LibraryEntry> library;
  std::string presetInput;  // as the library has it, of the preset that was opened or saved last

  // For what an earlier run left behind. Restoring and dismissing take the first of the `leftovers`, and the
  // others of its scene.
  void editCrashedScene();
  void restoreDrafts();
  void dismissDrafts();
  void resume();
  std::optional<fs::path> toResume;
  std::optional<std::string> crashedScene;
  std::vector<std::shared_ptr<Draft>> leftovers;  // the newest first

  UiState ui;
  Notices notices;
  Console console;
  CrashMarker crashMarker;
  Playback playback;
  Animator animator;
  UndoHistory history;
  Exports exports;
  Editor editor;
  CourseMode course;
  Navigator navigator;
  Inspector inspector;

 private:
  void play(const Controls& next);
  void reload();
  Choices choices() const;
  void travelTo(const std::optional<Choices>& past);
  bool animate(std::size_t framesHeard);
  bool tryToOpen(const Preset& preset);
  void blameCode(const RenderNews::Failure& failure);
  std::vector<std::shared_ptr<Draft>> takeDraftsOnOffer();

  bool isCounted_;
  bool wasHalted_ = false;
  Stopwatch sinceAnimated_;
  fs::path pictureToPassOn_;
};

}  // namespace ks
