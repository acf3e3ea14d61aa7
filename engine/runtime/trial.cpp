#include "runtime/trial.h"

#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <nlohmann/json.hpp>

#include "base/process.h"
#include "base/text.h"
#include "runtime/player.h"

// The child reports on standard output, one JSON value a line: "compiled", then a list of diagnostics.

namespace ks {
namespace {

constexpr int kTrialFrames = 3;
constexpr double kEnoughTrialMs = 40;
constexpr double kLongestCompileSeconds = 300;
constexpr std::string_view kCompiledLine = "\"compiled\"\n";

std::vector<std::string> trialArguments(const std::string& program, const Controls& controls) {
  std::vector<std::string> arguments{program,
                                     "trial",
                                     controls.scene->reference(),
                                     fmt::format("--device={}", controls.device),
                                     fmt::format("--size={}x{}", controls.size.width, controls.size.height),
                                     fmt::format("--seed={}", controls.seed)};
  for (const auto& [name, text] : controls.settings)
    arguments.push_back(fmt::format("--set={}={}", name, text));
  for (const auto& [key, text] : controls.view.settings())
    arguments.push_back(fmt::format("--set=view.{}={}", key, text));
  return arguments;
}

std::vector<Diagnostic> runTrialFrames(const std::function<Controls()>& makeControls, std::FILE* report) {
  try {
    Controls controls = makeControls();
    controls.sizeOverridesScene = false;
    Player player;
    player.onCompiled([&] {
      fmt::print(report, "{}", kCompiledLine);
      std::fflush(report);
    });
    player.apply(controls);
    const Stopwatch elapsed;
    for (int i = 0; i < kTrialFrames && elapsed.elapsedMs() < kEnoughTrialMs; ++i) player.renderFrame(1);
    return {};
  } catch (const InputError& error) {
    return error.diagnostics();
  } catch (const std::exception& error) {
    return {{{},
             fmt::format("the kernels failed in their trial: {}. Look for an index past the end of a buffer",
                         describe(error))}};
  }
}

}  // namespace

std::vector<Diagnostic> tryInChildProcess(const std::string& program, const Controls& controls,
                                          double seconds, const std::stop_token& stop) {
  const Location file{controls.scene->file().path};
  Process child(trialArguments(program, controls));
  const Stopwatch sinceStart;
  std::optional<Stopwatch> sinceCompiled;
  std::optional<ProcessEnd> end;
  while (!end && !child.output().ends_with("]\n")) {
    if (stop.stop_requested()) return {{file, "the trial was cancelled"}};
    if (!sinceCompiled && child.output().starts_with(kCompiledLine)) sinceCompiled.emplace();
    if (sinceCompiled && sinceCompiled->elapsedMs() > 1000 * seconds) {
      return {{file, fmt::format("a frame did not finish in {:g} s, so it was stopped. Look for a loop that "
                                 "never ends, or raise --timeout",
                                 seconds)}};
    }
    if (sinceStart.elapsedMs() > 1000 * kLongestCompileSeconds && !sinceCompiled)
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

int serveTrial(const std::function<Controls()>& makeControls) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);  // an endless loop must not outlive the window
  const rlimit noCoreFile{0, 0};
  setrlimit(RLIMIT_CORE, &noCoreFile);
  std::FILE* report = fdopen(dup(STDOUT_FILENO), "w");
  if (!report || !std::freopen("/dev/null", "w", stdout)) return 1;  // kernels' printf

  nlohmann::json verdict = nlohmann::json::array();
  for (const Diagnostic& problem : runTrialFrames(makeControls, report)) {
    verdict.push_back(
        {problem.location.file, problem.location.line, problem.location.column, problem.message});
  }
  fmt::print(report, "{}\n", verdict.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
  std::fclose(report);
  return verdict.empty() ? 0 : 1;
}

}  // namespace ks
