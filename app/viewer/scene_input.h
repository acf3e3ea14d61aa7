// The pointer and the keys, when the panels do not want them.
#pragma once

#include <span>

#include "viewer/gui.h"
#include "viewer/workspace.h"

namespace ks {

struct Shortcut {
  const char* label;
  const char* help;
  int key;
  int modifiers;
  void (*action)(Workspace&);
};

// The one table behind both the keys and their list on screen.
std::span<const Shortcut> shortcuts();

void handleKeys(Workspace& workspace, const FrameInput& input);
// Moves an orbit's camera while an arrow or a page key is held, and says whether one is.
bool handleFlying(Workspace& workspace, const FrameInput& input);
// `window` is in framebuffer pixels.
void handlePointer(Workspace& workspace, Size window, bool isFlying);
// For a scene that takes `keys_down`. Call it after the pointer, whose click gives it them.
void handleSceneKeys(Workspace& workspace);

}  // namespace ks
