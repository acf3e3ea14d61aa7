// Runs a scene under Oclgrind, a simulator that watches every memory access and barrier.
#include <algorithm>

#include "base/text.h"
#include "check/buffer_checks.h"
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

constexpr const char* kUnoptimised = "OCLGRIND_BUILD_OPTIONS=-cl-opt-disable";

bool hasRace(const std::vector<Finding>& findings) {
  return std::ranges::count(findings, Finding::Kind::Race, &Finding::kind) > 0;
}

// Runs it again with both fences on every barrier.
bool fencesAreAtFault(const Job& job, const CheckOptions& options, std::vector<std::string> settings,
                      const LogContext& context) {
  const bool hasBarrier =
      std::ranges::any_of(context.kernels, [](const auto& kernel) { return !kernel.second.fences.empty(); });
  if (!hasBarrier) return false;
  settings.push_back(std::string(kUnoptimised) +
                     " -Dbarrier(fences)=barrier(3) -Dwork_group_barrier(...)=barrier(3)");
  const Simulated fenced = simulate(job, options, settings);
  return fenced.result.findings.empty() && !hasRace(readOclgrindLog(fenced.log, job.scene->source, context));
}

std::vector<Finding> unwrittenReadsIn(const JobResult& result, const Scene& scene) {
  std::vector<Finding> findings;
  for (const auto& [kernel, facts] : result.kernels) {
    if (!ownKernelsOf(scene.spec)(kernel)) continue;
    for (const UnwrittenRead& read : facts.unwrittenReads) {
      const auto [x, y, z] = read.item;
      const std::string item = z > 0   ? fmt::format("({}, {}, {})", x, y, z)
                               : y > 0 ? fmt::format("({}, {})", x, y)
                                       : std::to_string(x);
      findings.push_back(
          {Finding::Kind::UnwrittenRead,
           {scene.source.origin(read.line, read.column),
            fmt::format("unwritten memory in '{}': work-item {} reads {}, which {}, so it may hold anything. "
                        "Give it a value first",
                        kernel, item, read.element,
                        read.isLocal ? "nobody in its work-group has written" : "it has not set")}});
    }
  }
  return findings;
}

// An optimiser may read early what it then has no use for, and so may a kernel at the edge of its data. So
// these count only if it matters what that memory held: zeros, NaN and -1, or huge numbers.
std::vector<Finding> harmfulUnwrittenReads(Job job, const CheckOptions& options,
                                           std::vector<std::string> settings,
                                           const std::vector<Finding>& suspects) {
  settings.insert(settings.end(), {kUnoptimised, "OCLGRIND_NUM_THREADS=1"});
  const int frame = job.runs[0].frames;
  job.runs[0].stops = {frame};
  const Simulated zeroed = simulate(job, options, settings);
  if (zeroed.result.results.empty()) return suspects;
  const auto isSame = [](const auto& a, const auto& b) { return !firstChange(a.second, b.second); };
  for (const int fill : {0xFF, 0x7F}) {
    job.localFill = fill;
    const Simulated filled = simulate(job, options, settings);
    if (filled.result.results.empty() || filled.log != zeroed.log ||
        !std::ranges::equal(zeroed.result.results[0].buffers.at(frame),
                            filled.result.results[0].buffers.at(frame), isSame))
      return unwrittenReadsIn(zeroed.result, *job.scene);
  }
  return {};
}

// An atomic is safe, but two in a row may not be: another work-item can come between them.
std::optional<Finding> dependenceOnOrder(Job job, const CheckOptions& options,
                                         std::vector<std::string> settings) {
  settings.emplace_back("OCLGRIND_NUM_THREADS=1");
  const int frame = job.runs[0].frames;
  job.runs[0].stops = {frame};
  const JobResult inOrder = simulate(job, options, settings).result;
  job.watch = Exchange::Task::TakeTurns;
  for (const int order : {1, -1}) {
    job.turnOrder = order;
    const JobResult inTurns = simulate(job, options, settings).result;
    if (inOrder.results.empty() || inTurns.results.empty()) continue;
    for (const BufferCheck& line : job.scene->spec.checks.buffers) {
      if (line.kind != BufferCheck::Kind::AgainstScene && line.kind != BufferCheck::Kind::Repeats) continue;
      const CheckedBuffer checked =
          checkedBufferOf(inTurns.results[0], line.buffer, frame, line.tolerance, line.location);
      const HostArray& expected = inOrder.results[0].buffers.at(frame).at(line.buffer);
      const std::optional<Mismatch> mismatch = compare(expected, checked.contents, line.tolerance);
      if (!mismatch) continue;
      return Finding{
          Finding::Kind::Race,
          {checked.writer.location,
           fmt::format(
               "race in '{}': {} ends as {} if the work-items run one after another, but as {} if they "
               "take turns at each atomic. Another work-item can come between two atomics, so make "
               "the whole update one",
               checked.writer.kernel, describeElement(line.buffer, expected.shape, mismatch->first),
               describeValue(expected, mismatch->first), describeValue(checked.contents, mismatch->first))}};
    }
  }
  return std::nullopt;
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
  const CheckSpec& checks = job.scene->spec.checks;
  job.watch = checks.unwrittenReads ? Exchange::Task::WatchLocalAndPrivate : Exchange::Task::WatchLocal;
  if (checks.unwrittenReads) settings.emplace_back(kUnoptimised);
  if (checks.sameValueWrites) settings.emplace_back("OCLGRIND_UNIFORM_WRITES=1");
  RunSpec& spec = job.runs.emplace_back();
  spec.controls = configuration.controls;
  spec.start = run.loaded;
  spec.frames = kFewestSanitizedFrames;
  for (const BufferCheck& line : checks.buffers)
    spec.frames = std::clamp(line.frames, spec.frames, kMostSanitizedFrames);
  spec.frames = options.frames.value_or(spec.frames);
  Simulated simulated = simulate(job, options, settings);
  if (simulated.gaveUp()) {
    // Its optimiser makes instructions that its interpreter lacks, such as a bit count from n & (n - 1).
    settings.emplace_back(kUnoptimised);
    simulated = simulate(job, options, settings);
  }
  const JobResult& result = simulated.result;

  LogContext context{{}, result.kernels, ownKernelsOf(job.scene->spec), checks.sameValueWrites};
  for (const auto& [address, name] : result.addresses)
    context.buffers[address] = {name, configuration.layouts.at(name).type,
                                configuration.layouts.at(name).shape};
  std::vector<Finding> found = readOclgrindLog(simulated.log, job.scene->source, context);
  context.fencesAreAtFault = hasRace(found) && fencesAreAtFault(job, options, settings, context);
  if (context.fencesAreAtFault) found = readOclgrindLog(simulated.log, job.scene->source, context);
  // In a race, a read may come before the write that it was meant to follow.
  if (found.empty()) {
    found = unwrittenReadsIn(result, *job.scene);
    if (!found.empty() && !checks.unwrittenReads)
      found = harmfulUnwrittenReads(job, options, settings, found);
  }
  for (const Finding& finding : found) verdict.findings.push_back(run.stamp(finding));
  if (simulated.gaveUp()) {
    verdict.skipReason = "Oclgrind cannot run these kernels";
    if (!result.findings.empty()) verdict.skipReason += ": " + result.findings[0].diagnostic.message;
    return;
  }
  for (const Finding& finding : result.findings) verdict.findings.push_back(run.stamp(finding));
  if (!verdict.findings.empty()) return;
  if ((checks.unwrittenReads || checks.orderOfAtomics) && !result.whyUnwatched.empty()) {
    verdict.skipReason = verdict.unchecked =
        fmt::format("{} not looked for: {}",
                    checks.unwrittenReads ? "reads of unwritten memory were" : "races between atomics were",
                    result.whyUnwatched);
  } else if (const auto race =
                 checks.orderOfAtomics ? dependenceOnOrder(job, options, settings) : std::nullopt) {
    return verdict.findings.push_back(run.stamp(*race));
  }
  verdict.verified.push_back(fmt::format(
      "Oclgrind finds no race, stray access or divergent barrier{}, up to {} with {}",
      samples ? " in the first and last work-group" : "", describeFrame(spec.frames), run.description));
}

}  // namespace

Verdict sanitizeScene(const ScenePtr& scene, const CheckOptions& options) {
  Verdict verdict{scene->name, "Oclgrind"};
  if (!workerOnOclgrind()) {
    verdict.skipReason = verdict.unchecked = fmt::format("looking for races needs {}", kOclgrindIsMissing);
    return verdict;
  }
  if (scene->spec.language == "3.0") {
    verdict.skipReason = "Oclgrind has no OpenCL C 3.0";
    return verdict;
  }
  reachVerdict(verdict, *scene, [&] {
    for (const TestCase& run : planTestCases(scene, options, CaseBudget::ForOclgrind,
                                             measurerInWorker(0, options, *workerOnOclgrind()))) {
      if (verdict.findings.empty()) sanitizeRun(run, options, verdict);
    }
  });
  return verdict;
}

}  // namespace ks
