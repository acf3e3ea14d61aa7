// Reads the `//@` declarations of a scene file. It never reads the C around them.
#pragma once

#include <string>
#include <string_view>

#include "scene/scene_spec.h"

namespace ks {

// Throws an InputError with one Diagnostic for each bad line.
// `code` is the text with its includes, in which a buffer's type may be defined.
SceneSpec parseScene(std::string_view text, const std::string& file, std::string_view code = "");

}  // namespace ks
