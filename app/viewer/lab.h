// All that the window is about, and every action that a key or a panel can take. Panels only show it.
#pragma once

#include <deque>
#include <optional>

#include "base/futures.h"
#include "compute/device_report.h"
#include "inputs/user_settings.h"
#include "runtime/inspection.h"
#include "runtime/window_request.h"
#include "viewer/classroom.h"
#include "viewer/console.h"
#include "viewer/crash_marker.h"
#include "viewer/gallery.h"
#include "viewer/history.h"
#include "viewer/live_code.h"
#include "viewer/navigator.h"
#include "viewer/race_check.h"
#include "viewer/trial_gate.h"

namespace ks {

enum class Tool { None, Editor, Profiler, Inspector, Console, Hardware, HostCode, Solution };

// The part of the window that the scene has beside a lesson, in framebuffer pixels.
struct Stage {
  glm::ivec2 corner{0, 0};
  Size size;
};

struct EditorState {
  std::size_t document = 0;
  std::string search;
  bool wantsSearchFocus = false;
  std::size_t cursor = 0;
  std::optional<std::size_t> reveal;  // a place in the text to scroll to
  std::optional<std::size_t> match;
  std::vector<Diagnostic> problemsShown;
};

struct InspectorState {
  enum class Mode { Table, Histogram, Image };
  Mode mode = Mode::Table;
  InspectionQuery query;
  std::optional<Inspection> shown;
  std::future<Inspection> coming;
  bool isStale = true;
  Stopwatch sinceAsked;
  std::unique_ptr<GlTexture> image;
};

struct HardwareState {
  std::vector<DeviceProperty> properties;
  std::vector<DeviceProperty> measured;
  std::future<std::vector<DeviceProperty>> coming;
  bool wasAsked = false;
};

class Lab {
 public:
  // `program` is the kernelscope executable, for trials. `first` has passed its own.
  Lab(const WindowRequest& options, const Controls& first, GLFWwindow* renderContext, PictureMailbox& mailbox,
      const std::string& program);

  // Takes in the news from the renderer and the files. Returns whether there was any.
  bool update();
  // Tells the renderer what is wanted now.
  void submit();

  Controls& controls() { return request.controls; }
  const SceneSpec& spec() const { return request.controls.scene->spec; }
  // Its value in what is playing, or in what has just been asked for.
  Value valueOf(const ParamSpec& param) const;
  // The parameter that clicks edit, or null.
  const ParamSpec* pointList() const;
  bool sceneTakesButtons() const { return pointList() || status.usage.inFrames.contains("mouse_down"); }
  // The size of the picture that the scene draws.
  Size canvas() const { return status.configuration ? status.configuration->canvas : request.controls.size; }

  // Whatever goes wrong in these becomes a notice.
  void open(const std::string& input);
  void open(const Preset& preset);
  void set(const std::string& name, const std::string& text);
  void chooseDevice(std::size_t index);
  void step();
  void restart();
  void editCrashedScene();
  void saveCode();
  void savePicture();
  void savePreset();
  void saveBuffer(const std::string& name);
  void saveTrace();
  // These three do nothing unless the view is `deep`.
  void toggleAutopilot();
  void seekMinibrot();
  void saveLocation(const std::string& ending);
  void toggleRecording();
  std::string renderCommandLine() const;
  void toggle(Tool chosen);
  // Scrolls the editor to a place, if it is in one of the scene's files.
  void reveal(const Location& location);
  void toggleRaceCheck();
  // These three throw if the lesson cannot be opened. Opening any other scene leaves the course.
  void openCourse(const LessonRequest& lesson);
  void openLesson(const Lesson& lesson);
  void resumeCourse();

  void notify(Notice notice);
  template <typename Work>
  void attempt(Work&& work) {
    try {
      work();
    } catch (const std::exception& error) {
      notify(noticeOf(error));
    }
  }
  // In the current folder, or in our data folder if that cannot be written.
  fs::path newOutputPath(const std::string& ending) const;

  RenderRequest request;
  RenderStatus status;
  History history;
  std::deque<Notice> notices;
  LiveCode code;
  Console console;
  Gallery gallery;
  Navigator navigator;
  UserSettings settings;

  bool showsPanel = true;
  bool showsGallery = false;
  bool showsKeys = false;
  bool wantsFullScreen = false;
  bool wantsToQuit = false;
  std::optional<std::string> crashedScene;  // on offer after a crash
  std::optional<glm::ivec2> pixelUnderPointer;
  Tool tool = Tool::None;
  EditorState editor;
  InspectorState inspector;
  HardwareState hardware;
  RaceCheck races;
  std::unique_ptr<Classroom> classroom;  // null outside the course
  std::optional<Stage> stage;            // without one, the scene fills the window

  CrashMarker crashMarker;
  RenderThread renderer;  // after all that it may call on, so that it stops first

 private:
  void play(const Controls& next);
  void hear(RenderNews news);
  void recoverFrom(const RenderNews::Failure& failure);
  void updateInspector();
  void playWhenSafe();
  void showAnswer();
  void leaveCourse();

  CheckOptions checkOptions_;
  LessonRequest lastCourse_;
  TrialGate answerGate_;
  std::optional<LiveCode::Passed> passed_;  // waiting for the answer's check
};

}  // namespace ks
