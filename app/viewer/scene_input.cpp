#include "viewer/scene_input.h"

#include <imgui.h>

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "viewer/panels/panels.h"

namespace ks {
namespace {

void scaleText(Workspace& workspace, double step) {
  workspace.ui.settings.textScale = std::clamp(std::round((workspace.ui.settings.textScale + step) * 10) / 10,
                                               UserSettings::kSmallestText, UserSettings::kLargestText);
}

void closeDialogs(Workspace& workspace) {
  workspace.ui.dialog = Dialog::None;
  workspace.toTrust.reset();
}

bool isTyping(const Workspace& workspace) {
  return ImGui::GetIO().WantTextInput || workspace.editor.state.hasFocus;
}

void resetView(Workspace& workspace) {
  workspace.playback.controls().view = workspace.playback.spec().view;
  workspace.ui.photoZoom = {};
}

// While text is being typed, these keys are its own.
template <void (Session::*action)()>
void unlessTyping(Workspace& workspace) {
  if (!isTyping(workspace)) (workspace.*action)();
}

void backOut(Workspace& workspace) {
  if (workspace.browser)
    workspace.browser.reset();
  else if (workspace.ui.dialog != Dialog::None || workspace.toTrust)
    closeDialogs(workspace);
  else if (workspace.ui.pictureHasKeys)
    workspace.ui.pictureHasKeys = false;
  else if (workspace.ui.showsKeys || workspace.ui.showsGallery)
    workspace.ui.showsKeys = workspace.ui.showsGallery = false;
  else if (workspace.ui.wantsFullScreen)
    workspace.ui.wantsFullScreen = false;
  else
    workspace.ui.tool = Tool::None;
}

void checkForRaces(Workspace& workspace) {
  workspace.ui.show(Tool::Editor);
  workspace.editor.toggleRaceCheck(workspace.playback.controls().settings);
}

template <Scope::Mode mode>
void toggleScope(Workspace& workspace) {
  const bool wasHidden = !workspace.ui.isShown(Tool::Editor);
  workspace.ui.show(Tool::Editor);
  if (!wasHidden || workspace.editor.scope.mode() != mode) workspace.editor.scope.toggle(mode);
}

void findInEditor(Workspace& workspace) {
  workspace.ui.tool = Tool::Editor;
  workspace.ui.showsPanel = workspace.editor.state.wantsSearchFocus = workspace.editor.state.showsSearch =
      true;
}

constexpr int kCtrl = GLFW_MOD_CONTROL;

const std::vector<Shortcut> kShortcuts{
    {"Space", "Pause or go on", GLFW_KEY_SPACE, 0,
     [](Workspace& workspace) { workspace.playback.togglePause(); }},
    {".", "One frame forward", GLFW_KEY_PERIOD, 0, [](Workspace& workspace) { workspace.playback.step(); }},
    {"R", "Restart", GLFW_KEY_R, 0, [](Workspace& workspace) { workspace.playback.restart(); }},
    {"Home", "Reset the view", GLFW_KEY_HOME, 0, resetView},
    {"Tab", "Hide or show the panels", GLFW_KEY_TAB, 0,
     [](Workspace& workspace) { workspace.ui.showsPanel = !workspace.ui.showsPanel; }},
    {"G", "Gallery", GLFW_KEY_G, 0,
     [](Workspace& workspace) { workspace.ui.showsGallery = !workspace.ui.showsGallery; }},
    {"F1", "The course in OpenCL", GLFW_KEY_F1, 0, [](Workspace& workspace) { workspace.course.resume(); }},
    {"E", "Editor", GLFW_KEY_E, 0, [](Workspace& workspace) { workspace.ui.toggle(Tool::Editor); }},
    {"T", "Timeline", GLFW_KEY_T, 0,
     [](Workspace& workspace) { workspace.ui.showsTimeline = !workspace.ui.showsTimeline; }},
    {"K", "A key for the camera", GLFW_KEY_K, 0,
     [](Workspace& workspace) {
       workspace.ui.showsTimeline = true;
       workspace.animator.addCameraKey(workspace.playback.controls().view);
     }},
    {"P", "Profiler", GLFW_KEY_P, 0, [](Workspace& workspace) { workspace.ui.toggle(Tool::Profiler); }},
    {"I", "Buffer inspector", GLFW_KEY_I, 0,
     [](Workspace& workspace) { workspace.ui.toggle(Tool::Inspector); }},
    {"C", "Console", GLFW_KEY_C, 0, [](Workspace& workspace) { workspace.ui.toggle(Tool::Console); }},
    {"H", "Hardware", GLFW_KEY_H, 0, [](Workspace& workspace) { workspace.ui.toggle(Tool::Hardware); }},
    {"Ctrl+N", "A new scene", GLFW_KEY_N, kCtrl, [](Workspace& workspace) { workspace.newScene(); }},
    {"Ctrl+O", "Open a file", GLFW_KEY_O, kCtrl, [](Workspace& workspace) { workspace.browseToOpen(); }},
    {"Ctrl+Shift+S", "Save the scene as", GLFW_KEY_S, kCtrl | GLFW_MOD_SHIFT,
     [](Workspace& workspace) { workspace.browseToSaveAs(); }},
    {"Ctrl+E", "Export", GLFW_KEY_E, kCtrl, [](Workspace& workspace) { openExportDialog(workspace); }},
    {"Ctrl+Z", "Undo", GLFW_KEY_Z, kCtrl, unlessTyping<&Session::undo>},
    {"Ctrl+Y", "Redo", GLFW_KEY_Y, kCtrl, unlessTyping<&Session::redo>},
    {"", "", GLFW_KEY_Z, kCtrl | GLFW_MOD_SHIFT, unlessTyping<&Session::redo>},
    {"", "", GLFW_KEY_H, kCtrl, findInEditor},
    {"Ctrl+S", "Save the code and run it", GLFW_KEY_S, kCtrl,
     [](Workspace& workspace) { workspace.course.saveAndCheck(); }},
    {"Ctrl+R", "Check the code for races", GLFW_KEY_R, kCtrl, checkForRaces},
    {"F8", "What each line costs", GLFW_KEY_F8, 0, toggleScope<Scope::Mode::Costs>},
    {"F9", "Step through a work-item", GLFW_KEY_F9, 0, toggleScope<Scope::Mode::Steps>},
    {"F10", "Its next step", GLFW_KEY_F10, 0, [](Workspace& workspace) { workspace.editor.scope.move(1); }},
    {"Shift+F10", "Its step before", GLFW_KEY_F10, GLFW_MOD_SHIFT,
     [](Workspace& workspace) { workspace.editor.scope.move(-1); }},
    {"Ctrl+F", "Find and replace in the code", GLFW_KEY_F, kCtrl, findInEditor},
    {"S", "Save a picture", GLFW_KEY_S, 0, [](Workspace& workspace) { workspace.exports.savePicture(); }},
    {"V", "Record a video, or stop", GLFW_KEY_V, 0,
     [](Workspace& workspace) { workspace.exports.toggleRecording(); }},
    {"A", "Deep zoom: autopilot", GLFW_KEY_A, 0,
     [](Workspace& workspace) { workspace.navigator.toggleAutopilot(workspace.playback); }},
    {"M", "Deep zoom: nearest minibrot", GLFW_KEY_M, 0,
     [](Workspace& workspace) { workspace.navigator.seekMinibrot(workspace.playback); }},
    {"L", "Deep zoom: save the location", GLFW_KEY_L, 0,
     [](Workspace& workspace) { workspace.exports.saveLocation(".kfr"); }},
    {"Ctrl+Shift+C", "Copy as a command", GLFW_KEY_C, kCtrl | GLFW_MOD_SHIFT, copyAsCommand},
    {"Ctrl +", "Larger text", GLFW_KEY_EQUAL, kCtrl, [](Workspace& workspace) { scaleText(workspace, 0.1); }},
    {"Ctrl -", "Smaller text", GLFW_KEY_MINUS, kCtrl,
     [](Workspace& workspace) { scaleText(workspace, -0.1); }},
    {"F11", "Full screen", GLFW_KEY_F11, 0,
     [](Workspace& workspace) { workspace.ui.wantsFullScreen = !workspace.ui.wantsFullScreen; }},
    {"Esc", "Close, or leave full screen", GLFW_KEY_ESCAPE, 0, backOut},
    {"Ctrl+Q", "Quit", GLFW_KEY_Q, kCtrl, [](Workspace& workspace) { workspace.ui.wantsToQuit = true; }},
};

}  // namespace

std::span<const Shortcut> shortcuts() {
  return kShortcuts;
}

void handleKeys(Workspace& workspace, const FrameInput& input) {
  const bool isAsking = workspace.browser || workspace.toTrust || workspace.ui.dialog != Dialog::None;
  const bool typing = isTyping(workspace) || workspace.ui.pictureHasKeys || workspace.ui.showsGallery;
  for (const KeyPress& press : input.keys) {
    const int key = keyByItsLabel(press.key);
    int modifiers = press.modifiers & (kCtrl | GLFW_MOD_SHIFT | GLFW_MOD_ALT | GLFW_MOD_SUPER);
    if (key == GLFW_KEY_EQUAL) modifiers &= ~GLFW_MOD_SHIFT;
    if (press.isRepeat && key != GLFW_KEY_PERIOD && key != GLFW_KEY_F10) continue;
    for (const Shortcut& shortcut : kShortcuts) {
      const bool leaves =
          key == GLFW_KEY_ESCAPE && (isAsking || workspace.ui.showsGallery || workspace.ui.pictureHasKeys);
      const bool isText =
          !leaves && ((isAsking && key != GLFW_KEY_Q) ||
                      (typing && modifiers == 0 && (key < GLFW_KEY_F1 || key > GLFW_KEY_F12)));
      if (shortcut.key != key || shortcut.modifiers != modifiers || isText) continue;
      // Any shortcut closes a menu, and Esc does no more than that.
      const bool hasMenu = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
      if (hasMenu) ImGui::SetWindowFocus(nullptr);
      if (!hasMenu || key != GLFW_KEY_ESCAPE) shortcut.action(workspace);
    }
  }
  if (!typing && !isAsking && input.characters.find(U'?') != std::u32string::npos)
    workspace.ui.showsKeys = !workspace.ui.showsKeys;
  // Scenes last, so that a filter dropped together with a picture finds it open.
  std::vector<std::string> files = input.droppedFiles;
  std::stable_partition(files.begin(), files.end(),
                        [](const std::string& file) { return !hasSuffix(file, ".cl"); });
  for (const std::string& file : files) workspace.open(file);
}

bool handleFlying(Workspace& workspace, const FrameInput& input) {
  constexpr double kDistancesASecond = 0.8;
  constexpr float kLongestStep = 0.05F;  // the window may have been asleep
  const ImGuiIO& io = ImGui::GetIO();
  View& view = workspace.playback.controls().view;
  if (view.kind != ViewKind::Orbit || isTyping(workspace) || workspace.ui.showsGallery ||
      workspace.ui.pictureHasKeys || workspace.browser)
    return false;
  const auto axis = [&](int more, int less) {
    return (input.heldKeys.contains(more) ? 1.0 : 0.0) - (input.heldKeys.contains(less) ? 1.0 : 0.0);
  };
  const glm::dvec3 way(axis(GLFW_KEY_RIGHT, GLFW_KEY_LEFT), axis(GLFW_KEY_PAGE_UP, GLFW_KEY_PAGE_DOWN),
                       axis(GLFW_KEY_DOWN, GLFW_KEY_UP));
  if (way == glm::dvec3(0)) return false;
  view.fly(way * (kDistancesASecond * (io.KeyShift ? 4 : 1) * std::min(io.DeltaTime, kLongestStep)));
  return true;
}

void handleSceneKeys(Workspace& workspace) {
  std::array<std::uint32_t, 4>& keys = workspace.playback.controls().pointer.keys;
  keys = {};
  workspace.ui.pictureHasKeys &= workspace.playback.status.usage.takesKeys();
  if (!workspace.ui.pictureHasKeys) return;
  // As keys.h numbers them, from 1.
  constexpr std::array kNamed{GLFW_KEY_LEFT, GLFW_KEY_RIGHT,      GLFW_KEY_UP,
                              GLFW_KEY_DOWN, GLFW_KEY_LEFT_SHIFT, GLFW_KEY_ENTER};
  std::set<int> held = workspace.input.heldKeys;
  for (const KeyPress& press : workspace.input.keys) held.insert(press.key);  // a tap may be over already
  for (const int key : held) {
    const auto* named = std::ranges::find(kNamed, key == GLFW_KEY_RIGHT_SHIFT ? GLFW_KEY_LEFT_SHIFT : key);
    const auto code = named != kNamed.end() ? named - kNamed.begin() + 1 : keyByItsLabel(key);
    if (code > 0 && code < 128) keys.at(code / 32) |= 1U << code % 32;
  }
}

}  // namespace ks
