// Plays a preset's [animation]. docs/reference/presets.md has the format.
#pragma once

#include <kernelscope/controls.h>
#include <kernelscope/preset.h>

namespace ks {

// Refuses a key that the scene would not take, at its line of `file`.
void checkAnimation(const Animation& animation, const Controls& controls, const std::string& file);

// Sets all that has keys. Before its first key and after its last, a setting rests at that key.
void animate(const Animation& animation, double time, Controls& controls);

}  // namespace ks
