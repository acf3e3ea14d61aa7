// Which scene takes a data file. openInput itself is in <kernelscope/preset.h>.
#pragma once

#include <kernelscope/preset.h>

#include <string>

#include "scene/scene.h"

namespace ks {

// The file parameter of this scene that takes the file, or null.
const ParamSpec* parameterThatOpens(const SceneSpec& spec, const std::string& path);

}  // namespace ks
