#include "runtime/trial.h"

#include "cli/commands.h"
#include "inputs/open_input.h"

namespace ks {

int trialCommand(const Options& options) {
  return serveTrial([&] { return makePlan(options, openInput(options.inputs.at(0))).controls; },
                    numberOption("--timeout", options.timeout, 0, 86400));
}

}  // namespace ks
