// Has a worker count a scene's costs.
#include "base/text.h"
#include "check/oclgrind/installation.h"
#include "check/oclgrind/plugin.h"
#include "check/scope/costs.h"
#include "check/scope/simulated_scene.h"
#include "worker/server.h"

namespace ks {

struct CountCosts {
  struct Reply {
    std::vector<PassCosts> passes;
    std::vector<Finding> findings;
  };

  Controls controls;
  Buffers loaded;
  int frames = 1;
  int lanes = 32;
};

struct TryPlugin {
  using Reply = bool;
  Exchange::Task task = Exchange::Task::Count;
};

KS_FIELDS(TryPlugin, task)
KS_FIELDS(MemoryRequest, offsets, bytes, cost, fewest)
KS_FIELDS(AccessCounts, column, space, kind, array, elementBytes, requests, activeLanes, cost, fewest, lanes,
          collisions, worst)
KS_FIELDS(LineCounts, instructions, activeLanes, issued, operations, flops, barriers, imageBytes, accesses)
KS_FIELDS(GroupLoad, items)
KS_FIELDS(KernelCounts, lines, groups, warps, items, itemsLeftOut, group, depth, stretch, timeline)
KS_FIELDS(LineCosts, location, text, counts)
KS_FIELDS(PassCosts, kernel, location, phase, range, runs, counts, lines, whole)
KS_FIELDS(CountCosts, controls, loaded, frames, lanes)
KS_FIELDS(CountCosts::Reply, passes, findings)

namespace {

void placeLines(PassCosts& pass, const SourceText& source) {
  const std::vector<std::string_view> texts = split(source.text(), '\n');
  for (const auto& [number, counts] : std::exchange(pass.counts.lines, {})) {
    pass.whole.add(counts);
    if (pass.range.empty() || number < 1 || number > std::ssize(texts)) continue;
    LineCosts& line =
        pass.lines.emplace_back(LineCosts{source.origin(number, 0), std::string(texts[number - 1]), counts});
    std::ranges::stable_sort(line.counts.accesses, {}, [](const AccessCounts& access) {
      return std::pair(access.kind, access.column);
    });
  }
}

CountCosts::Reply countHere(const CountCosts& request) {
  std::optional<SimulatedScene> scene;
  std::map<const BoundPass*, PassCosts> passes;
  bool isCounted = true;
  bool wasLeftOut = false;
  CountCosts::Reply reply;
  const auto before = [&](const BoundPass& pass, BufferSet& /*buffers*/) {
    if (!isCounted) return;
    PassCosts& costs =
        passes.try_emplace(&pass, PassCosts{pass.spec.kernel, pass.spec.location, pass.spec.phase})
            .first->second;
    ++costs.runs;
    scene->exchange.counts = &costs.counts;
  };
  const auto after = [&](const BoundPass& pass, const Shape& range, const Shape& /*group*/) {
    scene->compute.finish();
    scene->exchange.counts = nullptr;
    // What follows a launch that was cut short runs on half its data, and is not to blame for what it does.
    if (!wasLeftOut) reply.findings = scene->findings();
    if (!isCounted) return;
    passes[&pass].range = range;
    wasLeftOut |= passes[&pass].counts.itemsLeftOut > 0;
  };
  scene.emplace(request.controls, Exchange::Task::Count, request.lanes, PassWatcher{before, after});
  scene->runSetup(request.loaded);
  for (int frame = 1; frame <= request.frames; ++frame) {
    isCounted = frame == request.frames;
    if (isCounted) scene->simulation.forgetCachedPasses();
    scene->runFrame();
  }
  for (auto& [bound, pass] : passes) {
    placeLines(pass, request.controls.scene->source);
    if (pass.counts.items > 0) reply.passes.push_back(std::move(pass));
  }
  return reply;
}

}  // namespace

TestCase planScopeRun(const ScenePtr& scene, const CheckOptions& options) {
  const TypeMeasurer measure =
      options.loads.empty() ? TypeMeasurer() : measurerInWorker(0, options, scopeWorker(options));
  return planTestCases(scene, options, CaseBudget::ForCosts, measure).front();
}

CostReport countCosts(const TestCase& run, int lanes, const CheckOptions& options) {
  const Controls& controls = run.configuration.controls;
  CostReport report{controls.scene->name, run.description, lanes};
  Worker worker(scopeWorker(options));
  try {
    CountCosts::Reply reply = worker.call(CountCosts{controls, run.loaded, options.frames.value_or(1), lanes},
                                          patienceFor(options.seconds, options));
    report.passes = std::move(reply.passes);
    report.findings = std::move(reply.findings);
  } catch (const WorkerFailure& failure) {
    report.findings = {findingOf(failure, *controls.scene)};
  }
  worker.kill();
  for (Finding& finding : report.findings) finding = run.stamp(finding);
  return report;
}

bool canCountCosts(const CheckOptions& options) try {
  return Worker(scopeWorker(options)).call(TryPlugin{}, patienceFor(options.seconds, options));
} catch (const DeviceError&) {
  return false;
}

void serveCosts(WorkerServer& server) {
  server.on<TryPlugin>(
      [](const TryPlugin& request) { return attachPlugin(request.task).task == request.task; });
  server.on<CountCosts>([&server](const CountCosts& request) {
    server.monitor().waitForEachLaunch();
    return countHere(request);
  });
}

}  // namespace ks
