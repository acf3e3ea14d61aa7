// Commands that run kernels do so in a worker, so that a crash or a hang ends in a message and leaves no file
// half written.
#pragma once

#include "cli/options.h"

namespace ks {

// Runs the whole command line again in a worker, on our own streams. Returns its exit code.
int runInWorker(const std::vector<std::string>& arguments, const Options& options);

// `kernelscope worker`, which is not for people. `runCommand` is the other side of runInWorker.
void serveAsWorker(const WindowSystem& windows,
                   const std::function<int(const std::vector<std::string>&)>& runCommand);

}  // namespace ks
