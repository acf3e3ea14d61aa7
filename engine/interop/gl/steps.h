// The steps of `check --interop`. They call the driver with no fallback, so run them in a worker.
#pragma once

#include <kernelscope/device.h>

#include "interop/sharing_probe.h"

namespace ks {

// Tests sharing with the current GL context. Step 0, which the caller has announced since it includes making
// that context, asks the driver to share with it; unless that passes, no other step runs.
void probeSharingHere(const Device& device, int firstStep, const ProbeListener& tell);

}  // namespace ks
