// The commands, one file each. They return the exit code, or throw.
#pragma once

#include "cli/options.h"

namespace ks {

enum ExitCode { kSuccess = 0, kRunFailed = 1, kBadInput = 2, kNoDevice = 3 };

int windowCommand(const Options& options);
int renderCommand(const Options& options);
int benchCommand(const Options& options);
int devicesCommand(const Options& options);
int scenesCommand(const Options& options);
int newCommand(const Options& options);
int learnCommand(const Options& options);
int checkCommand(const Options& options);
int explainCommand(const Options& options);
// The worker's side of `devices`.
class WorkerServer;
void serveDeviceReports(WorkerServer& server, const WindowSystem& windows);

WindowRequest makeWindowRequest(const Options& options, Preset preset);
// Fails, saying why, in a build without the viewer.
RunSummary openWindow(const Options& options, const WindowRequest& request);

}  // namespace ks
