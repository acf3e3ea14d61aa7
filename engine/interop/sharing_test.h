// `check --interop`: tests a driver's sharing with OpenGL step by step, in workers.
#pragma once

#include "check/reports/junit.h"
#include "interop/sharing_probe.h"

namespace ks {

class WorkerServer;

// A verdict for each step, on GLX and on EGL. `seconds` is the time that one call may take.
std::vector<Verdict> testSharing(const Device& device, double seconds);
// For a driver's bug tracker.
std::string interopReport(const Suite& suite);

// The worker's side.
void serveSharingTests(WorkerServer& server, SharingProbe probe);

}  // namespace ks
