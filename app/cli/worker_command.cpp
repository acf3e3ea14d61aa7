#include "cli/worker_command.h"

#include "check/job.h"
#include "check/scope/roofline.h"
#include "check/scope/steps.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "interop/sharing_test.h"
#include "platform/signals.h"
#include "runtime/open_input.h"
#include "worker/player_requests.h"
#include "worker/server.h"
#include "worker/worker.h"

namespace ks {

struct RunCommand {
  using Reply = int;

  std::vector<std::string> arguments;
  double startMs = programStartMs();
};
KS_FIELDS(RunCommand, arguments, startMs)

namespace {

// At the head of the kernel, if just one of the inputs has it.
Diagnostic placed(const WorkerFailure& failure, const std::vector<std::string>& inputs) {
  std::vector<Diagnostic> candidates;
  for (const std::string& input : inputs) {
    try {
      Diagnostic found = failure.diagnosticIn(*loadScene(openInput(input).scenePath()));
      if (found.location.line > 0 || inputs.size() == 1) candidates.push_back(std::move(found));
    } catch (const InputError&) {
      // It has gone or changed since.
    }
  }
  return candidates.size() == 1 ? candidates[0] : Diagnostic{{}, failure.what()};
}

}  // namespace

int runInWorker(const std::vector<std::string>& arguments, const Options& options) {
  const CallOptions call{.kernelSeconds = options.timeout.value_or(kNoTimeLimit),
                         .abandons = [] { return interruption() != 0; }};
  deferInterruption();
  try {
    return Worker({.streams = ProcessOptions::Streams::Inherit}).call(RunCommand{arguments}, call);
  } catch (const Cancelled&) {
    endByInterruption();
  } catch (const WorkerFailure& failure) {
    if (interruption() != 0) endByInterruption();  // it reached the worker too
    printDiagnostics({placed(failure, options.inputs)});
    return kRunFailed;
  }
}

void serveAsWorker(const WindowSystem& windows,
                   const std::function<int(const std::vector<std::string>&)>& runCommand) {
  WorkerServer server;
  Player player([&](const Device& device) { return makeCopyBackend(device, server); });
  servePlayer(server, player);
  serveJobs(server);
  serveCosts(server);
  serveSteps(server);
  serveRooflines(server);
  serveSharingTests(server, windows.probeSharing);
  serveDeviceReports(server, windows);
  server.on<RunCommand>([&](const RunCommand& command) {
    const BrokenPipeIsAnError guard;  // or else it would pass for a kernel's crash
    programStartMs() = command.startMs;
    return runCommand(command.arguments);
  });
  server.serve();
}

}  // namespace ks
