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
// Not for people: the child process of a check. See check/job_process.h.
int examineCommand(const Options& options);
// Not for people: the window runs edited code through it first. See runtime/trial.h.
int trialCommand(const Options& options);

WindowRequest makeWindowRequest(const Options& options, Preset preset);
// Fails, saying why, in a build without the viewer.
RunSummary openWindow(const Options& options, const WindowRequest& request);

}  // namespace ks
