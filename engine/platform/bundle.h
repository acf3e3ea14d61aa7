// What comes beside the program: our own libraries, and in the portable archive PoCL, Oclgrind and a linker.
#pragma once

#include "platform/file.h"

namespace ks {

// Empty unless this program runs from such an archive.
fs::path bundleFolder();
// One of ours that others load, such as Oclgrind's plugin: beside the program in a build, or else where it is
// installed. Empty if it is in neither place. An empty `program` is this one.
fs::path findOwnLibrary(const char* file, const fs::path& program = {});
// Has the OpenCL loader find the bundled PoCL after the drivers of the system. Call it before OpenCL.
void offerBundledDriver();

}  // namespace ks
