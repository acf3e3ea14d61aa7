// Between Presets, which are stored, and Controls, which are played.
#pragma once

#include <string>
#include <vector>

#include "inputs/preset.h"
#include "runtime/configuration.h"

namespace ks {

// Opens the preset's scene in `controls`. What the scene no longer takes is left out, with a warning.
std::vector<Diagnostic> applyPreset(const Preset& preset, Controls& controls);

// The scene, parameters and view, such that they mean the same on any device and from any folder.
Preset presetOf(const Configuration& configuration);
// The same, with all else that it takes to draw this very picture again.
Preset presetOfPicture(const Configuration& configuration, int frames, int samples, double dt);

// The `kernelscope render` command that draws a picture's preset, quoted for a POSIX shell.
std::string commandLineFor(const Preset& preset, const Scene& scene);

// Turns the defaults that depend on the device into settings, so that they survive a change of device.
void pinDeviceDefaults(const Configuration& configuration, Settings& settings);

}  // namespace ks
