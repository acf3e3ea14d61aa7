// Works out what a word on the command line, or a dropped file, is: a scene, a preset, a picture that
// carries a preset, a fractal location, or data for the scene that `opens=` it.
#pragma once

#include <string>

#include "inputs/preset.h"
#include "scene/scene.h"

namespace ks {

// A data file goes to `current`, if that scene takes it.
Preset openInput(const std::string& input, const Scene* current = nullptr);

// The file parameter of this scene that takes the file, or null.
const ParamSpec* parameterThatOpens(const SceneSpec& spec, const std::string& path);

}  // namespace ks
