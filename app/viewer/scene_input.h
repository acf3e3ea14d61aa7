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
void handlePointer(Workspace& workspace);

}  // namespace ks
