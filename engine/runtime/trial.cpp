#include "runtime/trial.h"

#include <unistd.h>

#include <cstring>
#include <nlohmann/json.hpp>

#include "base/process.h"
#include "base/text.h"
#include "runtime/kernel_watchdog.h"
#include "runtime/player.h"

// The child reports on standard output, one JSON value a line: "compiled", then a list of diagnostics.

namespace ks {
namespace {

constexpr int kTrialFrames = 3;
constexpr double kEnoughTrialMs = 40;
constexpr double kLongestCompileSeconds = 300;
constexpr std::string_view kCompiledLine = "\"compiled\"\n";

std::vector<std::string> trialArguments(const std::string& program, const Controls& controls,
                                        double seconds) {
  std::vector<std::string> arguments{program,
                                     "trial",
                                     controls.scene->reference(),
                                     fmt::format("--timeout={}", seconds),
                                     fmt::format("--device={}", controls.device),
                                     fmt::format("--size={}x{}", controls.size.width, controls.size.height),
                                     fmt::format("--seed={}", controls.seed)};
  for (const auto& [name, text] : controls.settings)
    arguments.push_back(fmt::format("--set={}={}", name, text));
  for (const auto& [key, text] : controls.view.settings())
    arguments.push_back(fmt::format("--set=view.{}={}", key, text));
  return arguments;
}

// Ends the child at once: a kernel may still be running, and nothing can wait for it.
[[noreturn]] void giveVerdict(std::FILE* report, const std::vector<Diagnostic>& problems) {
  nlohmann::json verdict = nlohmann::json::array();
  for (const Diagnostic& problem : problems) {
    verdict.push_back(
        {problem.location.file, problem.location.line, problem.location.column, problem.message});
  }
  fmt::print(report, "{}\n", verdict.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
  std::fflush(report);
  std::_Exit(problems.empty() ? 0 : 1);
}

void runTrialFrames(Controls controls, double seconds, std::FILE* report) {
  controls.sizeOverridesScene = false;
  KernelWatchdog watchdog(seconds, [&] {
    giveVerdict(report, {{{},
                          fmt::format("a frame did not finish in {:g} s, so it was stopped. Look for a "
                                      "loop that never ends, or raise --timeout",
                                      seconds)}});
  });
  Player player;
  player.onCompiled([&](ComputeContext& compute) {
    fmt::print(report, "{}", kCompiledLine);
    std::fflush(report);
    watchdog.watch(compute);
  });
  player.apply(controls);
  for (int i = 0; i < kTrialFrames && watchdog.usedMs() < kEnoughTrialMs; ++i) player.renderFrame(1);
  giveVerdict(report, {});
}

}  // namespace

std::vector<Diagnostic> tryInChildProcess(const std::string& program, const Controls& controls,
                                          double seconds, const std::stop_token& stop) {
  const Location file{controls.scene->file().path};
  Process child(trialArguments(program, controls, seconds));
  const Stopwatch sinceStart;
  std::optional<ProcessEnd> end;
  while (!end && !child.output().ends_with("]\n")) {
    if (stop.stop_requested()) return {{file, "the trial was cancelled"}};
    if (sinceStart.elapsedMs() > 1000 * (kLongestCompileSeconds + seconds))
      return {{file, "the compiler did not finish"}};
    end = child.waitFor(0.004);
  }

  const std::string output = child.output();
  const auto verdict = nlohmann::json::parse(split(trim(output), '\n').back(), nullptr, false);
  if (!verdict.is_array()) {
    const std::string how = end && end->signal != 0 ? strsignal(end->signal) : excerpt(trim(child.errors()));
    if (!output.starts_with(kCompiledLine)) return {{file, fmt::format("the compiler crashed ({})", how)}};
    return {{file, fmt::format("the kernels crashed ({}). Look for an index past the end of a buffer", how)}};
  }
  std::vector<Diagnostic> problems;
  for (const auto& entry : verdict) {
    problems.push_back({{entry.at(0), entry.at(1), entry.at(2)}, entry.at(3)});
    if (problems.back().location.file.empty()) problems.back().location = file;
  }
  return problems;
}

int serveTrial(const std::function<Controls()>& makeControls, double seconds) {
  becomeExpendable();
  std::FILE* report = fdopen(dup(STDOUT_FILENO), "w");
  if (!report || !std::freopen("/dev/null", "w", stdout)) return 1;  // kernels' printf

  try {
    runTrialFrames(makeControls(), seconds, report);
  } catch (const InputError& error) {
    giveVerdict(report, error.diagnostics());
  } catch (const DeviceError& error) {
    giveVerdict(report, {{{}, fmt::format("the trial could not start: {}", error.what())}});
  } catch (const std::exception& error) {
    giveVerdict(
        report,
        {{{},
          fmt::format("the kernels failed in their trial: {}. Look for an index past the end of a buffer",
                      describe(error))}});
  }
  return 0;
}

}  // namespace ks
