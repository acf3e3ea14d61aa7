// What is open in the window. It is plain data, which keys and panels change.
#pragma once

#include <glm/vec2.hpp>
#include <optional>

#include "formats/user_settings.h"

namespace ks {

enum class Tool { None, Editor, Profiler, Inspector, Console, Hardware, HostCode, Solution };

// The part of the window that the scene has beside a lesson, in framebuffer pixels.
struct Viewport {
  glm::ivec2 corner{0, 0};
  Size size;
};

struct UiState {
  void show(Tool chosen) {
    tool = chosen;
    showsPanel = true;
    showsGallery = showsKeys = false;
  }
  void toggle(Tool chosen) {
    tool = isShown(chosen) ? Tool::None : chosen;
    showsPanel = true;
  }
  bool isShown(Tool asked) const { return showsPanel && tool == asked; }

  Tool tool = Tool::None;
  bool showsPanel = true;
  bool showsGallery = false;
  bool showsKeys = false;
  bool wantsFullScreen = false;
  bool wantsToQuit = false;
  UserSettings settings;
  std::optional<Viewport> viewport;  // without one, the scene fills the window
  std::optional<glm::ivec2> pixelUnderPointer;
};

}  // namespace ks
