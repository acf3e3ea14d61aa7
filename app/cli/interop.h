// `check --interop`: tests a driver's sharing with OpenGL, in child processes.
#pragma once

#include <string>
#include <vector>

#include "check/junit.h"
#include "cli/options.h"

namespace ks {

// A suite for each device, with a verdict for each step on GLX and on EGL. Unless JSON is wanted, it also
// prints them as a report for a driver's bug tracker.
std::vector<Suite> checkInterop(const Options& options, const std::vector<std::size_t>& devices);

// Not for people: the child process. Its input is the index of the first step.
int probeSharingCommand(const Options& options);

}  // namespace ks
