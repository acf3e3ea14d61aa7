// What the keyboard does to the code that has the focus.
#pragma once

#include "viewer/gui.h"
#include "viewer/session/editor/editor.h"

namespace ks {

// A page is `pageRows` long.
void handleCodeKeys(TextModel& model, EditorState& state, const FrameInput& input, const SceneSpec& spec,
                    bool isReadOnly, int pageRows);

void takeCompletion(TextModel& model, EditorState& state);

}  // namespace ks
