// Between Presets, which are stored, and Controls, which are played.
#pragma once

#include <kernelscope/preset.h>

#include <string>
#include <vector>

#include "runtime/configuration.h"

namespace ks {

// The scene, parameters and view, such that they mean the same on any device and from any folder.
Preset presetOf(const Configuration& configuration);
// The same, with all else that it takes to draw this very picture again.
Preset presetOfPicture(const Configuration& configuration, int frames, int samples, double dt);

// A warning for each file that is no longer as it was when the preset's picture was drawn from it.
std::vector<Diagnostic> changedFiles(const Preset& preset, const Scene& scene);

// The `kernelscope render` command that draws a picture's preset, quoted for a POSIX shell.
std::string commandLineFor(const Preset& preset, const Scene& scene);

// Turns the defaults that depend on the device into settings, so that they survive a change of device.
void pinDeviceDefaults(const Configuration& configuration, Settings& settings);

}  // namespace ks
