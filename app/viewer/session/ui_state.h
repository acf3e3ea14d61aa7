// What is open in the window. It is plain data, which keys and panels change.
#pragma once

#include <glm/vec2.hpp>
#include <optional>

#include "formats/user_settings.h"

namespace ks {

enum class Tool { None, Editor, Profiler, Inspector, Console, Hardware, HostCode, Solution };

enum class Dialog { None, Export, NamePreset, RenamePreset, DeletePreset };

// A part of the window, in framebuffer pixels.
struct Viewport {
  glm::ivec2 corner{0, 0};
  Size size;
};

// For a picture that has a size of its own.
struct PhotoZoom {
  double factor = 1;       // at 1 it all fits
  glm::dvec2 middle{0.5};  // the share of its width and height that is in the middle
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
  bool showsTimeline = false;
  Dialog dialog = Dialog::None;
  std::string presetTitle;  // as it is being typed
  std::string gallerySearch;
  std::string galleryCategory;  // none: all
  std::size_t galleryChoice = 0;
  std::size_t gradientStop = 0;
  std::string keyRow;  // of the key that is chosen on the timeline
  double keyTime = 0;
  bool isPointerHeld = false;
  bool pictureHasKeys = false;  // a click has given the scene the keyboard
  bool wantsFullScreen = false;
  bool wantsToQuit = false;
  UserSettings settings;
  std::optional<Viewport> viewport;  // beside a lesson, where the scene is drawn at that size
  // Else it is drawn at the window's size, and shown in the space that the panels leave.
  std::optional<Viewport> stage;
  bool stageMayCrop = false;
  PhotoZoom photoZoom;
  std::optional<glm::dvec2> boxCorner;  // of a box to zoom into, in the window
  std::optional<glm::ivec2> pixelUnderPointer;
};

}  // namespace ks
