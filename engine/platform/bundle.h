// What the portable archive carries beside the program: PoCL, Oclgrind, and a linker for PoCL.
#pragma once

#include "platform/file.h"

namespace ks {

// Empty unless this program runs from such an archive.
fs::path bundleFolder();
// Has the OpenCL loader find the bundled PoCL after the drivers of the system. Call it before OpenCL.
void offerBundledDriver();

}  // namespace ks
