// The child process of `check --interop`, as the command line sees it.
#pragma once

#include <kernelscope/device.h>

#include "interop/sharing_probe.h"

namespace ks {

// Opens a hidden window whose context is of the kind that KS_GL_API names, and tests sharing with it.
void probeSharing(const Device& device, int firstStep, const ProbeListener& tell);

}  // namespace ks
