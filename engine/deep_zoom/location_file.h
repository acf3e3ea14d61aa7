// Places in the fractal as other programs save them: Kalles Fraktaler's .kfr and Fraktaler 3's .f3.toml.
// A formula or transform that we cannot draw is refused by name; keys that we do not know are ignored.
#pragma once

#include <kernelscope/preset.h>
#include <kernelscope/view.h>

#include "platform/files.h"
#include "scene/parameters.h"

namespace ks {

bool isLocationFile(const fs::path& path);

// A preset of the scene that draws it. The format goes by the file's suffix, here and below.
Preset readLocation(const fs::path& path);

// Refuses a Julia set, which neither format can hold.
void writeLocation(const fs::path& path, const View& view, const Parameters& parameters, Size size);

}  // namespace ks
