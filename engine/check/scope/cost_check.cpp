#include "check/scope/cost_check.h"

#include "base/text.h"
#include "check/oclgrind/installation.h"
#include "check/scope/advice.h"
#include "check/scope/costs.h"

namespace ks {
namespace {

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
    all.counts.depth = std::max(all.counts.depth, pass.counts.depth);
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
    default:
      return total(pass.counts.depth);
  }
}

void judgeCosts(const CostCheck& check, const CostReport& report, const TestCase& run, Verdict& verdict) {
  const PassCosts pass = passesOf(report, check);
  for (const CostBound& bound : check.bounds) {
    const auto [value, line] = countOf(bound.kind, pass, report.lanes);
    const std::string found = fmt::format("'{}' has {}={:.7g}", check.kernel,
                                          kCostNames.at(static_cast<std::size_t>(bound.kind)), value);
    if (value >= bound.range.low && value <= bound.range.high) {
      verdict.verified.push_back(found);
      continue;
    }
    const bool isLow = value < bound.range.low;
    std::string message =
        fmt::format("cost: {}, but line {} allows {} {:.7g}", found, check.location.line,
                    isLow ? "no less than" : "no more than", isLow ? bound.range.low : bound.range.high);
    if (const std::string advice = line ? adviceOnLine(*line, report.lanes) : ""; !advice.empty())
      message += ". " + advice.substr(0, advice.size() - 1);
    const Location head = run.configuration.controls.scene->source.locate(check.kernel, check.kernel);
    verdict.findings.push_back(run.stamp({Finding::Kind::Cost,
                                          {line            ? line->location
                                           : head.line > 0 ? head
                                                           : check.location,
                                           message}}));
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
        if (std::ranges::any_of(report.passes,
                                [](const PassCosts& pass) { return pass.counts.itemsLeftOut > 0; })) {
          verdict.skipReason =
              "it is too long for all its costs to be counted; make it smaller with an 'explain' line";
          return;
        }
        judgeCosts(check, report, run, verdict);
      }
    } catch (const DeviceError& error) {
      verdict.skipReason = fmt::format("its costs were not counted: {}", error.what());
    }
  });
  return verdict;
}

}  // namespace ks
