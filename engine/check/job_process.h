// Runs a Job in a child process. A crash, an endless loop or a driver that hangs comes back as a finding.
#pragma once

#include <functional>

#include "check/checker.h"
#include "check/job.h"

namespace ks {

// Calls `work`, which may run jobs, and adds its time to the verdict. Bad input becomes findings, and being
// stopped a skip.
void reachVerdict(Verdict& verdict, const Scene& scene, const std::function<void()>& work);

// `launcher` is a command to run the child under, such as Oclgrind.
JobResult runJob(const Job& job, const CheckOptions& options, std::vector<std::string> launcher = {});

// The child's side. `files` is the argument that runJob gave it.
[[noreturn]] void serveJob(const std::string& files);

}  // namespace ks
