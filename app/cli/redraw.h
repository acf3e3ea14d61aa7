// What it takes, beyond its settings, to draw a picture again from the preset that it carries.
#pragma once

#include <vector>

#include "cli/options.h"

namespace ks {

// Adds the preset's loads and sweeps to a plan, where the options have not replaced them.
void addHistory(const Options& options, const Preset& preset, RunPlan& plan);

// A warning for each of the picture's files that has changed, unless the options name a file in its place.
std::vector<Diagnostic> changedInputs(const Options& options, Preset preset, const RunPlan& plan);

// Refuses to draw another picture in its name, and gives the command that takes the files as they are now.
[[noreturn]] void refuseChangedInputs(std::vector<Diagnostic> changes, const Options& options,
                                      const RunPlan& plan);

}  // namespace ks
