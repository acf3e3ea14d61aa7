#include "check/scope/cost_check.h"

#include "base/text.h"
#include "check/oclgrind/installation.h"
#include "check/scope/advice.h"
#include "check/scope/cost_pictures.h"
#include "check/scope/costs.h"

namespace ks {
namespace {

// In the order of CostKind.
constexpr std::array<const char*, kCostNames.size()> kCostMeanings{
    "32-byte sectors of global memory for one request of a warp",
    "turns at local memory's banks for one request of a warp",
    "lanes of a warp that wait at one atomic",
    "the share of a warp's lanes that are at work",
    "barriers that one work-group meets",
    "atomics, by all the work-items",
    "reads of global memory, by all the work-items",
    "writes to global memory, by all the work-items",
    "bytes to and from global memory",
    "operations, by all the work-items",
    "operations on floats, by all the work-items",
    "operations of one work-item",
    "reads of local memory, by all the work-items",
    "writes to local memory, by all the work-items",
    "atomics on global memory, by all the work-items",
    "accesses to memory by one work-item with no barrier between them"};

struct Count {
  double value = 0;
  const LineCosts* line = nullptr;  // that is to blame
};

// All the passes of one kernel, as one.
PassCosts passesOf(const CostReport& report, const CostCheck& check) {
  PassCosts all{check.kernel, check.location};
  std::set<std::string> others;
  for (const PassCosts& pass : report.passes) {
    others.insert(pass.kernel);
    if (pass.kernel != check.kernel) continue;
    ++all.runs;
    all.whole.add(pass.whole.counts);
    all.lines.insert(all.lines.end(), pass.lines.begin(), pass.lines.end());
    all.counts.groups += pass.counts.groups;
    all.counts.depth.keepWorse(pass.counts.depth);
    all.counts.stretch.keepWorse(pass.counts.stretch);
    if (all.runs == 1) all.counts.timeline = pass.counts.timeline;
  }
  if (all.runs == 0) {
    reject(check.location, "no kernel '{}' runs in the setup or the first frame{}", excerpt(check.kernel),
           suggestOrList(check.kernel, {others.begin(), others.end()}));
  }
  return all;
}

Count countOf(CostKind kind, const PassCosts& pass, int lanes) {
  const auto worst = [&](const auto& measure) {
    Count most{pass.lines.empty() ? measure(pass.whole) : 0};  // a std pass has only its totals
    for (const LineCosts& line : pass.lines) {
      if (measure(line) > most.value) most = {measure(line), &line};
    }
    return most;
  };
  const auto perRequest = [&](MemorySpace space) {
    return worst([&](const LineCosts& line) { return line.perRequest(space).value_or(RequestCost()).mean; });
  };
  const auto total = [](std::uint64_t sum) { return Count{static_cast<double>(sum)}; };
  const LineCosts& whole = pass.whole;
  switch (kind) {
    case CostKind::Sectors:
      return perRequest(MemorySpace::Global);
    case CostKind::BankTurns:
      return perRequest(MemorySpace::Local);
    case CostKind::Collisions:
      return worst([](const LineCosts& line) { return line.collisions().value_or(0); });
    case CostKind::Active:
      return {whole.active(lanes).value_or(1),
              worst([&](const LineCosts& line) { return line.effort(lanes).onIdleLanes; }).line};
    case CostKind::Barriers:
      return {pass.barriersPerGroup(whole)};
    case CostKind::Atomics:
      return total(whole.accesses(AccessKind::Atomic, std::nullopt));
    case CostKind::Reads:
      return total(whole.accesses(AccessKind::Read, MemorySpace::Global));
    case CostKind::Writes:
      return total(whole.accesses(AccessKind::Write, MemorySpace::Global));
    case CostKind::Bytes:
      return total(whole.bytes());
    case CostKind::Operations:
      return total(whole.counts.operations);
    case CostKind::Flops:
      return total(whole.counts.flops);
    case CostKind::LocalReads:
      return total(whole.accesses(AccessKind::Read, MemorySpace::Local));
    case CostKind::LocalWrites:
      return total(whole.accesses(AccessKind::Write, MemorySpace::Local));
    case CostKind::GlobalAtomics:
      return total(whole.accesses(AccessKind::Atomic, MemorySpace::Global));
    case CostKind::Stretch:
      return total(pass.counts.stretch.most());
    default:
      return total(pass.counts.depth.most());
  }
}

Illustration illustrateCount(CostKind kind, const Count& count, double bound, const PassCosts& pass,
                             int lanes) {
  if (kind == CostKind::Active) return illustrateTimeline(pass.counts.timeline, lanes);
  if (kind == CostKind::Depth) return illustrateLoad(pass.counts.depth, bound, "operations");
  if (kind == CostKind::Stretch)
    return illustrateLoad(pass.counts.stretch, bound, "accesses to memory between two barriers");
  if (!count.line) return illustrateTotal(count.value, bound);
  const auto badness = [&](const AccessCounts& access) {
    if (kind == CostKind::Collisions) return static_cast<double>(access.collisions);
    const MemorySpace space = kind == CostKind::Sectors ? MemorySpace::Global : MemorySpace::Local;
    return access.space == space ? static_cast<double>(access.worst.cost) : 0;
  };
  return illustrateRequest(std::ranges::max(count.line->counts.accesses, {}, badness));
}

// Of a run that was cut short, only a count that is too high already says anything.
void judgeCosts(const CostCheck& check, const CostReport& report, bool isWhole, const TestCase& run,
                Verdict& verdict) {
  const PassCosts pass = passesOf(report, check);
  const Scene& scene = *run.configuration.controls.scene;
  for (const CostBound& bound : check.bounds) {
    const Count count = countOf(bound.kind, pass, report.lanes);
    const auto kind = static_cast<std::size_t>(bound.kind);
    const std::string found =
        fmt::format("'{}' has {}={:.7g}", check.kernel, kCostNames.at(kind), count.value);
    const bool isLow = count.value < bound.range.low;
    if (count.value <= bound.range.high && !(isLow && isWhole)) {
      if (isWhole)
        verdict.verified.push_back(scene.borrowed ? fmt::format("{} ({})", found, kCostMeanings.at(kind))
                                                  : found);
      continue;
    }
    const double limit = isLow ? bound.range.low : bound.range.high;
    std::string message =
        fmt::format("cost: {}, but {} allows no {} than {:.7g} ({})", found,
                    scene.borrowed ? "the lesson" : fmt::format("line {}", check.location.line),
                    isLow ? "less" : "more", limit, kCostMeanings.at(kind));
    // The line's own reason knows the task, where advice can only guess.
    const std::string reason = !check.why.empty() ? check.why
                               : count.line       ? adviceOnLine(*count.line, report.lanes)
                                                  : "";
    if (!reason.empty()) message += ". " + reason.substr(0, reason.size() - (reason.ends_with('.') ? 1 : 0));
    const Location head = scene.source.locate(check.kernel, check.kernel);
    const Location where = count.line ? count.line->location : head.line > 0 ? head : check.location;
    verdict.findings.push_back(run.stamp({Finding::Kind::Cost,
                                          {where, message},
                                          std::nullopt,
                                          illustrateCount(bound.kind, count, limit, pass, report.lanes)}));
  }
}

}  // namespace

Verdict checkCosts(const ScenePtr& scene, CheckOptions options) {
  Verdict verdict{scene->name, "Oclgrind"};
  options.frames.reset();
  options.seconds *= kOclgrindPatience;
  reachVerdict(verdict, *scene, [&] {
    std::map<int, CostReport> reports;  // by lanes
    try {
      const TestCase run = planScopeRun(scene, options);
      for (const CostCheck& check : scene->spec.checks.costs) {
        if (!reports.contains(check.lanes)) reports[check.lanes] = countCosts(run, check.lanes, options);
        const CostReport& report = reports.at(check.lanes);
        if (!report.findings.empty()) {
          verdict.findings = report.findings;
          return;
        }
        const bool isWhole = std::ranges::none_of(
            report.passes, [](const PassCosts& pass) { return pass.counts.itemsLeftOut > 0; });
        if (!isWhole)
          verdict.skipReason =
              "it is too long for all its costs to be counted; make it smaller with an 'explain' line";
        judgeCosts(check, report, isWhole, run, verdict);
      }
    } catch (const DeviceError& error) {
      verdict.skipReason = fmt::format("its costs were not counted: {}", error.what());
      // Code that Oclgrind cannot run is no excuse: anyone could write some.
      if (options.valuesSuffice && !canCountCosts(options)) verdict.unchecked = verdict.skipReason;
    }
  });
  if (!verdict.findings.empty()) verdict.skipReason.clear();
  return verdict;
}

}  // namespace ks
