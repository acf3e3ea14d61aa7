#include "viewer/gui.h"

#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <cmath>

#include "viewer/theme.h"

namespace ks {
namespace {

// Under X11, the event of a modifier's own key carries the modifiers from before it.
int modifiersAfter(int key, int action, int modifiers) {
  if (key < GLFW_KEY_LEFT_SHIFT || key > GLFW_KEY_RIGHT_SUPER) return modifiers;
  const int own = 1 << (key - GLFW_KEY_LEFT_SHIFT) % 4;  // the keys come in the order of the bits
  return action == GLFW_RELEASE ? modifiers & ~own : modifiers | own;
}

}  // namespace

int keyByItsLabel(int key) {
  const char* name = glfwGetKeyName(key, 0);
  if (!name || name[1] != '\0') return key;
  if (name[0] >= 'a' && name[0] <= 'z') return GLFW_KEY_A + (name[0] - 'a');
  return name[0] == '+'   ? GLFW_KEY_EQUAL
         : name[0] == '-' ? GLFW_KEY_MINUS
         : name[0] == '/' ? GLFW_KEY_SLASH
                          : key;
}

Gui::Gui(const Window& window) : window_(window) {
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
#if IMGUI_VERSION_NUM >= 18700
  // Our own queue spreads input over frames, so that a shortcut such as Ctrl+S never overtakes typed text.
  ImGui::GetIO().ConfigInputTrickleEventQueue = false;
#endif
  ImGui_ImplGlfw_InitForOpenGL(window.handle(), false);
  ImGui_ImplOpenGL3_Init("#version 330 core");
  listen();
}

Gui::~Gui() {
  glfwSetWindowUserPointer(window_.handle(), nullptr);
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
}

void Gui::listen() {
  using Kind = Event::Kind;
  static constexpr auto push = [](GLFWwindow* source, const Event& event) {
    if (auto* gui = static_cast<Gui*>(glfwGetWindowUserPointer(source))) gui->events_.push_back(event);
  };
  GLFWwindow* handle = window_.handle();
  glfwSetWindowUserPointer(handle, this);
  glfwSetKeyCallback(handle, [](GLFWwindow* w, int key, int scancode, int action, int modifiers) {
    push(w, {Kind::Key, key, scancode, action, modifiers});
  });
  glfwSetCharCallback(handle, [](GLFWwindow* w, unsigned code) {
    push(w, {Kind::Character, static_cast<int>(code)});
  });
  glfwSetMouseButtonCallback(handle, [](GLFWwindow* w, int button, int action, int modifiers) {
    push(w, {Kind::Button, button, 0, action, modifiers});
  });
  glfwSetScrollCallback(handle, [](GLFWwindow* w, double x, double y) {
    push(w, {.kind = Kind::Scroll, .amount = {x, y}});
  });
  glfwSetCursorPosCallback(handle, [](GLFWwindow* w, double x, double y) {
    push(w, {.kind = Kind::Motion, .amount = {x, y}});
  });
  glfwSetFramebufferSizeCallback(handle, [](GLFWwindow* w, int, int) { push(w, {}); });
  glfwSetWindowRefreshCallback(handle, [](GLFWwindow* w) { push(w, {}); });
  glfwSetDropCallback(handle, [](GLFWwindow* w, int count, const char** paths) {
    if (auto* gui = static_cast<Gui*>(glfwGetWindowUserPointer(w)))
      gui->dropped_.insert(gui->dropped_.end(), paths, paths + count);
    push(w, {});
  });
}

FrameInput Gui::beginFrame(double textScale) {
  using Kind = Event::Kind;
  FrameInput input{.droppedFiles = std::exchange(dropped_, {})};
  // ImGui samples its input once a frame, so a press and its release must not share a frame.
  // Keys that only type need no frame of their own, or fast typing would lag.
  bool hasMoved = false;
  while (!events_.empty()) {
    const Event event = events_.front();
    const bool types =
        event.code < GLFW_KEY_ESCAPE && (event.modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_ALT)) == 0;
    const bool isShift = event.code == GLFW_KEY_LEFT_SHIFT || event.code == GLFW_KEY_RIGHT_SHIFT;
    const bool needsOwnFrame = event.kind == Kind::Button || (event.kind == Kind::Key && !types && !isShift);
    if (needsOwnFrame && (hasMoved || !input.characters.empty())) break;
    hasMoved |= event.kind == Kind::Motion;
    events_.pop_front();
    deliver(event, input);
    if (needsOwnFrame) break;
  }

  rescale(textScale);
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplGlfw_NewFrame();
  restoreStateOfEvent();
  ImGui::NewFrame();
  input.heldKeys = heldKeys_;
  return input;
}

// The backends ask GLFW where the pointer is, and from 1.87 on which modifiers are down, as things stand now.
// We want them as they were at the event, or a Ctrl+Z that waited in the queue would lose its Ctrl.
void Gui::restoreStateOfEvent() const {
  ImGuiIO& io = ImGui::GetIO();
  const ImVec2 pointer = pointer_ ? ImVec2(pointer_->x, pointer_->y) : ImVec2(-FLT_MAX, -FLT_MAX);
#if IMGUI_VERSION_NUM < 18700
  io.MousePos = pointer;
  std::ranges::copy(buttons_, io.MouseDown);
#else
#if IMGUI_VERSION_NUM < 18823
  constexpr std::array kModifierKeys{ImGuiKey_ModShift, ImGuiKey_ModCtrl, ImGuiKey_ModAlt, ImGuiKey_ModSuper};
#else
  constexpr std::array kModifierKeys{ImGuiMod_Shift, ImGuiMod_Ctrl, ImGuiMod_Alt, ImGuiMod_Super};
#endif
  io.AddMousePosEvent(pointer.x, pointer.y);
  for (int bit = 0; bit < 4; ++bit) io.AddKeyEvent(kModifierKeys[bit], (modifiers_ >> bit & 1) != 0);
#endif
}

void Gui::deliver(const Event& event, FrameInput& input) {
  GLFWwindow* handle = window_.handle();
  switch (event.kind) {
    case Event::Kind::Key:
      ImGui_ImplGlfw_KeyCallback(handle, event.code, event.scancode, event.action, event.modifiers);
      modifiers_ = modifiersAfter(event.code, event.action, event.modifiers);
      if (event.action == GLFW_RELEASE) heldKeys_.erase(event.code);
      if (event.action == GLFW_PRESS) heldKeys_.insert(event.code);
      if (event.action != GLFW_RELEASE)
        input.keys.push_back({event.code, event.modifiers, event.action == GLFW_REPEAT});
      break;
    case Event::Kind::Character:
      ImGui_ImplGlfw_CharCallback(handle, event.code);
      input.characters += static_cast<char32_t>(event.code);
      break;
    case Event::Kind::Button:
      ImGui_ImplGlfw_MouseButtonCallback(handle, event.code, event.action, event.modifiers);
      modifiers_ = event.modifiers;
      if (event.code < std::ssize(buttons_)) buttons_[event.code] = event.action == GLFW_PRESS;
      break;
    case Event::Kind::Scroll:
      ImGui_ImplGlfw_ScrollCallback(handle, event.amount.x, event.amount.y);
      break;
    case Event::Kind::Motion:
      pointer_ = event.amount;
      break;
    case Event::Kind::Other:
      break;
  }
}

// Text grows with the monitor's scale, and with a window so large that it must be on a projector or a 4K
// screen.
void Gui::rescale(double textScale) {
  const Size pixels = window_.framebufferSize();
  const float pixelsPerUnit =
      std::max(1.0F, static_cast<float>(pixels.height) / std::max(1, window_.size().height));
  const float bySize = std::floor(std::min(pixels.height / 860.0F, pixels.width / 1500.0F) * 4) / 4;
  const auto scale = static_cast<float>(textScale * std::max({1.0F, window_.contentScale(), bySize}));
  const float before = std::exchange(scale_, scale);
  if (before == scale) return;
  applyTheme(scale / pixelsPerUnit, pixelsPerUnit);
#if IMGUI_VERSION_NUM < 19200
  if (before == 0) return;  // the first frame makes the texture
  // Only the fonts: the backend of 1.86 remembers the sizes of vertex buffers that it has destroyed, and
  // would then draw nothing.
  ImGui_ImplOpenGL3_DestroyFontsTexture();
  ImGui_ImplOpenGL3_CreateFontsTexture();
#endif
}

void Gui::draw() {
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

}  // namespace ks
