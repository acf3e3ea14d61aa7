// Checks that every name in a declaration refers to something of the right kind.
#pragma once

#include "scene/scene_spec.h"

namespace ks {

// Also fills `spec.mentioned`.
void checkReferences(SceneSpec& spec);

}  // namespace ks
