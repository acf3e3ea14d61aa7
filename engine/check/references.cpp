#include "check/references.h"

#include <algorithm>

namespace ks {
namespace {

bool hasSetup(const Scene& scene) {
  return std::ranges::count(scene.spec.passes, Phase::Setup, &PassSpec::phase) > 0;
}

bool isSetAlike(const Job& twin, const std::vector<TestCase>& runs) {
  const auto valuesOf = [&](const Controls& controls) {
    return resolveParameters(twin.scene->spec.params, controls.settings, true);
  };
  return std::ranges::equal(runs, twin.runs, [&](const TestCase& run, const RunSpec& spec) {
    const Controls& own = run.configuration.controls;
    return own.view == spec.controls.view && valuesOf(own) == valuesOf(spec.controls);
  });
}

Reference planReference(const ScenePtr& own, const std::vector<const BufferCheck*>& lines,
                        const std::vector<TestCase>& runs, std::size_t device, const CheckOptions& options) {
  const BufferCheck& line = *lines.front();
  const ScenePtr scene = line.file.empty() ? own : loadReference(*own, line);
  Reference reference;
  reference.job = {scene, device, options.seconds, scene != own || options.isBeingEdited};
  reference.lines = lines;
  if (line.isMeasured())
    reference.startFrame = frameOf(line, options);
  else if (hasSetup(*own) && !hasSetup(*scene))
    reference.startFrame = 0;

  std::set<int> stops;
  for (const BufferCheck* each : lines) stops.insert(line.isMeasured() ? 1 : frameOf(*each, options));
  for (const TestCase& run : runs) {
    RunSpec& spec = reference.job.runs.emplace_back(run.spec(stops));
    if (!line.file.empty()) spec.controls = controlsLike(run.configuration, scene);
    for (const auto& [name, text] : line.otherwise) spec.controls.set(name, text);
  }
  reference.changesNothing = line.file.empty() && isSetAlike(reference.job, runs);
  return reference;
}

}  // namespace

JobResult ReferenceCache::run(const BufferCheck& line, const Job& job, const CheckOptions& options) {
  const std::lock_guard lock(mutex_);
  if (const auto known = results_.find(line.location.line); known != results_.end()) return known->second;
  JobResult result = runJob(job, options);
  if (result.findings.empty()) results_[line.location.line] = result;
  return result;
}

int frameOf(const BufferCheck& line, const CheckOptions& options) {
  // A sum is conserved between two frames, and before the first there is nothing to measure.
  const int earliest = line.kind == BufferCheck::Kind::Conserved ? 2
                       : line.isMeasured()                       ? std::min(line.frames, 1)
                                                                 : 0;
  return std::max(options.frames.value_or(line.frames), earliest);
}

std::vector<Reference> planReferences(const ScenePtr& scene, const std::vector<TestCase>& runs,
                                      std::size_t device, const CheckOptions& options) {
  std::map<std::tuple<std::string, Settings, std::optional<int>>, std::vector<const BufferCheck*>> alike;
  for (const BufferCheck& line : scene->spec.checks.buffers) {
    if (line.isMeasured()) alike[{line.file, {}, frameOf(line, options)}].push_back(&line);
    if (line.kind == BufferCheck::Kind::AgainstScene) alike[{line.file, line.otherwise, {}}].push_back(&line);
  }
  std::vector<Reference> references;
  references.reserve(alike.size());
  for (const auto& entry : alike)
    references.push_back(planReference(scene, entry.second, runs, device, options));
  return references;
}

}  // namespace ks
