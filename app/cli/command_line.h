// Parses the arguments, runs one command, and turns whatever goes wrong into a message and an exit code.
#pragma once

#include "course/window_request.h"

namespace ks {

int runCommandLine(int argc, char** argv, const WindowSystem& windows);

}  // namespace ks
