// The verdict of a scene's `check cost` lines.
#pragma once

#include <kernelscope/check.h>

namespace ks {

// It is a skip if Oclgrind or our plugin is missing.
Verdict checkCosts(const ScenePtr& scene, CheckOptions options);

}  // namespace ks
