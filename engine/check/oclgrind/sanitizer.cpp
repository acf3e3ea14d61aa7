// Runs a scene under Oclgrind, a simulator that watches every memory access and barrier.
#include <algorithm>

#include "base/text.h"
#include "check/comparison.h"
#include "check/job.h"
#include "check/oclgrind/installation.h"
#include "check/oclgrind/log.h"
#include "check/test_cases.h"
#include "platform/atomic_file.h"
#include "platform/files.h"
#include "platform/paths.h"
#include "platform/system.h"

namespace ks {
namespace {

constexpr double kOclgrindPatience = 6;  // times the time that a device gets
constexpr int kFewestSanitizedFrames = 2;
constexpr int kMostSanitizedFrames = 4;
// Beyond the first it runs only the outer work-groups. It keeps about 100 bytes for each of ours, hence the
// second.
constexpr std::int64_t kMostElementsSimulated = 1 << 18;
constexpr double kMostBytesSimulated = 16 << 20;

struct Simulated {
  JobResult result;
  std::string log;

  // It was Oclgrind that failed, not the scene.
  bool gaveUp() const {
    return log.find("OCLGRIND FATAL ERROR") != std::string::npos ||
           std::ranges::any_of(result.findings, [](const Finding& finding) {
             return finding.kind == Finding::Kind::Driver || finding.kind == Finding::Kind::Crash;
           });
  }
};

// `settings` are variables of Oclgrind's, as NAME=VALUE.
Simulated simulate(const Job& job, const CheckOptions& options, const std::vector<std::string>& settings) {
  const AtomicFile log(privateTemporaryFolder("kernelscope") / "oclgrind.log");
  WorkerOptions worker = workerOnOclgrind().value();
  // The kernel cache cannot see Oclgrind's own build options.
  worker.environment.insert(worker.environment.end(),
                            {"OCLGRIND_DATA_RACES=1", "OCLGRIND_MAX_ERRORS=20000",
                             "OCLGRIND_LOG=" + log.pathWhileOpen(), "KS_NO_CACHE=1"});
  worker.environment.insert(worker.environment.end(), settings.begin(), settings.end());
  Simulated simulated;
  simulated.result = runJob(job, options, worker);
  simulated.log = readFile(log.temporaryPath());
  return simulated;
}

void sanitizeRun(const TestCase& run, const CheckOptions& options, Verdict& verdict) {
  const Configuration& configuration = run.configuration;
  std::int64_t longest = 0;
  for (const auto& entry : configuration.layouts)
    longest = std::max(longest, elementCount(entry.second.shape));
  if (run.bytes() > kMostBytesSimulated) {
    verdict.skipReason = fmt::format(
        "its buffers take {}, and Oclgrind can follow {}; size them by a parameter, or lower it with --set",
        formatBytes(run.bytes()), formatBytes(kMostBytesSimulated));
    return;
  }
  const bool samples = longest > kMostElementsSimulated;
  std::vector<std::string> settings;
  if (samples) settings.emplace_back("OCLGRIND_QUICK=1");

  Job job{configuration.controls.scene, 0, options.seconds * kOclgrindPatience};
  RunSpec& spec = job.runs.emplace_back();
  spec.controls = configuration.controls;
  spec.start = run.loaded;
  spec.frames = kFewestSanitizedFrames;
  for (const BufferCheck& line : job.scene->spec.checks.buffers)
    spec.frames = std::clamp(line.frames, spec.frames, kMostSanitizedFrames);
  spec.frames = options.frames.value_or(spec.frames);
  Simulated simulated = simulate(job, options, settings);
  if (simulated.gaveUp()) {
    // Its optimiser makes instructions that its interpreter lacks, such as a bit count from n & (n - 1).
    settings.emplace_back("OCLGRIND_BUILD_OPTIONS=-cl-opt-disable");
    simulated = simulate(job, options, settings);
  }
  const JobResult& result = simulated.result;

  std::map<std::uint64_t, BufferInMemory> buffers;
  for (const auto& [address, name] : result.addresses)
    buffers[address] = {name, configuration.layouts.at(name).type, configuration.layouts.at(name).shape};
  const std::vector<PassSpec>& passes = job.scene->spec.passes;
  const auto isOurs = [&](std::string_view kernel) {
    return passes.empty() || std::ranges::count(passes, kernel, &PassSpec::kernel) > 0;
  };
  for (const Finding& finding : readOclgrindLog(simulated.log, job.scene->source, buffers, isOurs))
    verdict.findings.push_back(run.stamp(finding));
  if (simulated.gaveUp()) {
    verdict.skipReason = "Oclgrind cannot run these kernels";
    if (!result.findings.empty()) verdict.skipReason += ": " + result.findings[0].diagnostic.message;
    return;
  }
  for (const Finding& finding : result.findings) verdict.findings.push_back(run.stamp(finding));
  if (!verdict.findings.empty()) return;
  verdict.verified.push_back(fmt::format(
      "Oclgrind finds no race, stray access or divergent barrier{}, up to {} with {}",
      samples ? " in the first and last work-group" : "", describeFrame(spec.frames), run.description));
}

}  // namespace

Verdict sanitizeScene(const ScenePtr& scene, const CheckOptions& options) {
  Verdict verdict{scene->name, "Oclgrind"};
  if (!workerOnOclgrind()) {
    verdict.skipReason = fmt::format("looking for races needs {}", kOclgrindIsMissing);
    return verdict;
  }
  reachVerdict(verdict, *scene, [&] {
    for (const TestCase& run : planTestCases(scene, options, CaseBudget::ForOclgrind)) {
      if (verdict.findings.empty()) sanitizeRun(run, options, verdict);
    }
  });
  return verdict;
}

}  // namespace ks
