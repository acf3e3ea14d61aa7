#include "viewer/scene_input.h"

#include <imgui.h>

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "viewer/panels/panels.h"
#include "viewer/placement.h"

namespace ks {
namespace {

void scaleText(Workspace& workspace, double step) {
  workspace.ui.settings.textScale = std::clamp(std::round((workspace.ui.settings.textScale + step) * 10) / 10,
                                               UserSettings::kSmallestText, UserSettings::kLargestText);
}

void backOut(Workspace& workspace) {
  if (workspace.ui.showsKeys || workspace.ui.showsGallery)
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
  workspace.ui.showsPanel = workspace.editor.state.wantsSearchFocus = true;
}

constexpr int kCtrl = GLFW_MOD_CONTROL;

const std::vector<Shortcut> kShortcuts{
    {"Space", "Pause or go on", GLFW_KEY_SPACE, 0,
     [](Workspace& workspace) { workspace.playback.togglePause(); }},
    {".", "One frame forward", GLFW_KEY_PERIOD, 0, [](Workspace& workspace) { workspace.playback.step(); }},
    {"R", "Restart", GLFW_KEY_R, 0, [](Workspace& workspace) { workspace.playback.restart(); }},
    {"Home", "Reset the view", GLFW_KEY_HOME, 0,
     [](Workspace& workspace) { workspace.playback.controls().view = workspace.playback.spec().view; }},
    {"Tab", "Hide or show the panels", GLFW_KEY_TAB, 0,
     [](Workspace& workspace) { workspace.ui.showsPanel = !workspace.ui.showsPanel; }},
    {"G", "Gallery", GLFW_KEY_G, 0,
     [](Workspace& workspace) { workspace.ui.showsGallery = !workspace.ui.showsGallery; }},
    {"F1", "The course in OpenCL", GLFW_KEY_F1, 0, [](Workspace& workspace) { workspace.course.resume(); }},
    {"E", "Editor", GLFW_KEY_E, 0, [](Workspace& workspace) { workspace.ui.toggle(Tool::Editor); }},
    {"P", "Profiler", GLFW_KEY_P, 0, [](Workspace& workspace) { workspace.ui.toggle(Tool::Profiler); }},
    {"I", "Buffer inspector", GLFW_KEY_I, 0,
     [](Workspace& workspace) { workspace.ui.toggle(Tool::Inspector); }},
    {"C", "Console", GLFW_KEY_C, 0, [](Workspace& workspace) { workspace.ui.toggle(Tool::Console); }},
    {"H", "Hardware", GLFW_KEY_H, 0, [](Workspace& workspace) { workspace.ui.toggle(Tool::Hardware); }},
    {"Ctrl+S", "Save the code and run it", GLFW_KEY_S, kCtrl,
     [](Workspace& workspace) { workspace.course.saveAndCheck(); }},
    {"Ctrl+R", "Check the code for races", GLFW_KEY_R, kCtrl, checkForRaces},
    {"F8", "What each line costs", GLFW_KEY_F8, 0, toggleScope<Scope::Mode::Costs>},
    {"F9", "Step through a work-item", GLFW_KEY_F9, 0, toggleScope<Scope::Mode::Steps>},
    {"F10", "Its next step", GLFW_KEY_F10, 0, [](Workspace& workspace) { workspace.editor.scope.move(1); }},
    {"Shift+F10", "Its step before", GLFW_KEY_F10, GLFW_MOD_SHIFT,
     [](Workspace& workspace) { workspace.editor.scope.move(-1); }},
    {"Ctrl+F", "Find in the code", GLFW_KEY_F, kCtrl, findInEditor},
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

// GLFW names keys by their place on a US keyboard; people look for the letter.
int keyByItsLabel(int key) {
  const char* name = glfwGetKeyName(key, 0);
  if (!name || name[1] != '\0') return key;
  if (name[0] >= 'a' && name[0] <= 'z') return GLFW_KEY_A + (name[0] - 'a');
  return name[0] == '+' ? GLFW_KEY_EQUAL : name[0] == '-' ? GLFW_KEY_MINUS : key;
}

void turnWheelParameter(Workspace& workspace, double turns) {
  const ParamSpec& param = *findNamed(workspace.playback.spec().params, workspace.playback.spec().wheel);
  const Range range = param.range.value_or(Range{-1e9, 1e9});
  const double now = workspace.playback.valueOf(param).number();
  // Scaling alone would never leave zero, nor move a small whole number.
  const double leastStep = param.isWhole()                     ? 1
                           : param.range && !param.logarithmic ? (range.high - range.low) / 500
                                                               : 0;
  const double step = std::max(leastStep, std::abs(now * (std::pow(1.15, turns) - 1)));
  const double next = std::clamp(now + std::copysign(step, turns), range.low, range.high);
  workspace.playback.set(param.name, fmt::format("{}", param.isWhole() ? std::round(next) : next));
  if (!workspace.ui.showsPanel) workspace.notices.add({fmt::format("{} = {:.3g}", param.name, next)});
}

void editPointList(Workspace& workspace, const ParamSpec& param, glm::dvec2 pixel) {
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Right)) workspace.playback.set(param.name, "");
  if (!ImGui::IsMouseClicked(ImGuiMouseButton_Left) || !workspace.ui.pixelUnderPointer) return;
  const View& view = workspace.playback.controls().view;
  const glm::dvec2 point =
      view.kind == ViewKind::Plane ? view.toScene(pixel, workspace.playback.canvas()) : glm::floor(pixel);
  Value list = workspace.playback.valueOf(param);
  list.numbers.insert(list.numbers.end(), {point.x, point.y});
  workspace.playback.set(param.name, param.format(list));
}

}  // namespace

std::span<const Shortcut> shortcuts() {
  return kShortcuts;
}

void handleKeys(Workspace& workspace, const FrameInput& input) {
  const bool typing = ImGui::GetIO().WantTextInput;
  for (const KeyPress& press : input.keys) {
    const int key = keyByItsLabel(press.key);
    int modifiers = press.modifiers & (kCtrl | GLFW_MOD_SHIFT | GLFW_MOD_ALT | GLFW_MOD_SUPER);
    if (key == GLFW_KEY_EQUAL) modifiers &= ~GLFW_MOD_SHIFT;
    if (press.isRepeat && key != GLFW_KEY_PERIOD && key != GLFW_KEY_F10) continue;
    for (const Shortcut& shortcut : kShortcuts) {
      const bool isText = typing && modifiers == 0 && (key < GLFW_KEY_F1 || key > GLFW_KEY_F12);
      if (shortcut.key == key && shortcut.modifiers == modifiers && !isText) shortcut.action(workspace);
    }
  }
  if (!typing && input.characters.find(U'?') != std::u32string::npos)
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
  if (view.kind != ViewKind::Orbit || io.WantTextInput || workspace.ui.showsGallery) return false;
  const auto axis = [&](int more, int less) {
    return (input.heldKeys.contains(more) ? 1.0 : 0.0) - (input.heldKeys.contains(less) ? 1.0 : 0.0);
  };
  const glm::dvec3 way(axis(GLFW_KEY_RIGHT, GLFW_KEY_LEFT), axis(GLFW_KEY_PAGE_UP, GLFW_KEY_PAGE_DOWN),
                       axis(GLFW_KEY_DOWN, GLFW_KEY_UP));
  if (way == glm::dvec3(0)) return false;
  view.fly(way * (kDistancesASecond * (io.KeyShift ? 4 : 1) * std::min(io.DeltaTime, kLongestStep)));
  return true;
}

void handlePointer(Workspace& workspace, bool isFlying) {
  const ImGuiIO& io = ImGui::GetIO();
  Controls& controls = workspace.playback.controls();
  workspace.ui.pixelUnderPointer.reset();
  if (io.WantCaptureMouse || !ImGui::IsMousePosValid()) {
    controls.pointer.buttons = 0;
    return;
  }
  if (workspace.ui.showsGallery || workspace.ui.showsKeys) {
    if (ImGui::IsMouseReleased(ImGuiMouseButton_Left) && !io.MouseDownOwned[0])
      workspace.ui.showsGallery = workspace.ui.showsKeys = false;
    return;
  }

  const Size canvas = workspace.playback.canvas();
  const Placement placement = fitInto(canvas, controls.size);
  const double density = io.DisplayFramebufferScale.x;
  const glm::dvec2 corner = workspace.ui.viewport.value_or(Viewport{}).corner;
  const glm::dvec2 pixel =
      placement.toPicture(glm::dvec2(io.MousePos.x, io.MousePos.y) * density + 0.5 - corner);
  if (pixel.x >= 0 && pixel.y >= 0 && pixel.x < canvas.width && pixel.y < canvas.height)
    workspace.ui.pixelUnderPointer = pixel;

  const bool picks =
      workspace.ui.isShown(Tool::Editor) && workspace.editor.scope.mode() == Scope::Mode::Steps;
  const bool isClick =
      ImGui::IsMouseReleased(ImGuiMouseButton_Left) && io.MouseDragMaxDistanceSqr[0] < em(0.4F) * em(0.4F);
  if (const auto at = workspace.ui.pixelUnderPointer; picks && isClick && at)
    workspace.editor.scope.stepInto(workspace.playback, kScreen, std::int64_t{at->y} * canvas.width + at->x);

  const bool buttonsToScene = workspace.playback.sceneTakesButtons() && !picks && !io.KeyCtrl && !isFlying;
  controls.pointer = {pixel, buttonsToScene ? (io.MouseDown[0] ? 1 : 0) | (io.MouseDown[1] ? 2 : 0) : 0};
  if (buttonsToScene && workspace.playback.pointList())
    editPointList(workspace, *workspace.playback.pointList(), pixel);

  const auto isHeld = [](ImGuiMouseButton button) {
    return ImGui::IsMouseDown(button) && !ImGui::IsMouseClicked(button);
  };
  const glm::dvec2 moved = glm::dvec2(io.MouseDelta.x, io.MouseDelta.y) * density / placement.scale;
  const bool isRight = !buttonsToScene && isHeld(ImGuiMouseButton_Right);
  const bool dragging =
      isRight || isHeld(ImGuiMouseButton_Middle) || (!buttonsToScene && isHeld(ImGuiMouseButton_Left));
  const auto move = isFlying ? &View::look : isRight || io.KeyShift ? &View::pan : &View::drag;
  if (dragging && moved != glm::dvec2(0)) (controls.view.*move)(moved, canvas);

  if (dragging || io.MouseWheel != 0) workspace.navigator.cancel();
  if (io.MouseWheel == 0) return;
  if (!workspace.playback.spec().wheel.empty() && !io.KeyCtrl)
    turnWheelParameter(workspace, io.MouseWheel);
  else
    controls.view.zoom(std::pow(1.25, io.MouseWheel), pixel, canvas);
}

}  // namespace ks
