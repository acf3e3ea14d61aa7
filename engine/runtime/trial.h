// Tries a scene in a child process before it is let into ours. OpenCL cannot stop a kernel, and on a CPU
// a stray write takes its whole process down; but a process can be killed.
#pragma once

#include <functional>
#include <stop_token>
#include <string>
#include <vector>

#include "runtime/controls.h"

namespace ks {

// Runs the setup and a few frames, which also fills the kernel cache. Returns what went wrong, if anything.
// `program` is the kernelscope executable; `seconds` is the limit for the frames, compiling aside.
std::vector<Diagnostic> tryInChildProcess(const std::string& program, const Controls& controls,
                                          double seconds, const std::stop_token& stop = {});

// The child's side. Returns its exit code.
int serveTrial(const std::function<Controls()>& makeControls, double seconds);

}  // namespace ks
