#include "check/scope/access_pattern.h"
#include "check/scope/advice.h"
#include "cli/check_reports.h"
#include "cli/explain_reports.h"

namespace ks {
namespace {

constexpr std::array kAccessNames{"read", "write", "atomic"};

void addPerRequest(Json& json, MemorySpace space, const RequestCost& cost) {
  const std::string name = space == MemorySpace::Global ? "sectors" : "bank_turns";
  json[name] = cost.mean;
  json["fewest_" + name] = cost.fewest;
}

Json accessJson(const AccessCounts& access) {
  Json json{{"array", access.array},
            {"kind", kAccessNames.at(static_cast<std::size_t>(access.kind))},
            {"column", access.column},
            {"requests", access.requests}};
  const auto requests = static_cast<double>(access.requests);
  addPerRequest(json, access.space, {access.cost / requests, access.fewest / requests});
  json["pattern"] = describeShape(access.worst);
  return json;
}

// What a line and a whole pass have alike.
void addCounts(Json& json, const LineCosts& line, const PassCosts& pass, int lanes) {
  if (const auto active = line.active(lanes)) json["active"] = *active;
  if (line.counts.barriers > 0) json["barriers"] = pass.barriersPerGroup(line);
  if (const auto collisions = line.collisions()) {
    json["atomics"] = line.accesses(AccessKind::Atomic, std::nullopt);
    json["collisions"] = *collisions;
  }
  json["bytes"] = line.bytes();
  json["operations"] = line.counts.operations;
  json["flops"] = line.counts.flops;
}

Json lineJson(const LineCosts& line, const PassCosts& pass, int lanes) {
  Json json{{"file", line.location.file}, {"line", line.location.line}};
  for (const MemorySpace space : {MemorySpace::Global, MemorySpace::Local}) {
    if (const auto cost = line.perRequest(space)) addPerRequest(json, space, *cost);
  }
  addCounts(json, line, pass, lanes);
  json["share"] = line.effort(lanes).total / std::max(1.0, pass.whole.effort(lanes).total);
  for (const AccessCounts& access : line.counts.accesses) json["accesses"].push_back(accessJson(access));
  return json;
}

Json passJson(const PassCosts& pass, int lanes, const std::optional<Roofline>& roofline) {
  Json json{{"kernel", pass.kernel},
            {"phase", pass.phase == Phase::Setup ? "setup" : "run"},
            {"runs", pass.runs},
            {"work_items", pass.counts.items},
            {"work_groups", pass.counts.groups},
            {"complete", pass.counts.itemsLeftOut == 0},
            {"reads", pass.whole.accesses(AccessKind::Read, MemorySpace::Global)},
            {"writes", pass.whole.accesses(AccessKind::Write, MemorySpace::Global)},
            {"depth", pass.counts.depth.most()},
            {"stretch", pass.counts.stretch.most()}};
  addCounts(json, pass.whole, pass, lanes);
  json["intensity"] = intensityOf(pass);
  if (roofline) {
    json["roofline"] = {{"bound", roofline->boundAt(intensityOf(pass))},
                        {"flops_per_second", roofline->attainable(intensityOf(pass))}};
  }
  for (const Advice& advice : adviseOn(pass, lanes)) json["advice"].push_back(advice.text);
  json["lines"] = Json::array();
  for (const LineCosts& line : pass.lines) json["lines"].push_back(lineJson(line, pass, lanes));
  return json;
}

Json lanesJson(LaneMask mask) {
  Json lanes = Json::array();
  for (int lane = 0; lane < 64; ++lane) {
    if (mask >> lane & 1) lanes.push_back(lane);
  }
  return lanes;
}

Json stepJson(const ItemSteps& steps, std::size_t index) {
  const TraceStep& step = steps.trace.steps[index];
  const auto nameOf = [&](const TracedAccess& access) {
    return steps.trace.arrays.at(access.array).element(access.index);
  };
  Json json{
      {"file", steps.places[index].file}, {"line", steps.places[index].line}, {"values", Json::object()}};
  for (const auto& [name, value] : step.values) json["values"][name] = Json::parse(value);
  for (const TracedAccess& access : step.accesses) {
    json["accesses"].push_back({{"kind", kAccessNames.at(static_cast<std::size_t>(access.kind))},
                                {"element", nameOf(access)},
                                {"value", Json::parse(access.value)}});
  }
  for (const TracedAccess& change : step.localChanges)
    json["local"][nameOf(change)] = Json::parse(change.value);
  if (step.active != 0) json["active"] = lanesJson(step.active);
  if (step.taken) json["taken"] = lanesJson(*step.taken);
  return json;
}

}  // namespace

Json costsJson(const CostReport& report, const std::optional<Roofline>& roofline) {
  Json json{{"scene", report.scene}, {"run", report.description}, {"lanes", report.lanes}};
  if (roofline)
    json["roofline"] = {{"device", roofline->device},
                        {"flops_per_second", roofline->flopsPerSecond},
                        {"bytes_per_second", roofline->bytesPerSecond}};
  json["passes"] = Json::array();
  for (const PassCosts& pass : report.passes)
    json["passes"].push_back(passJson(pass, report.lanes, roofline));
  json["findings"] = findingsJson(report.findings);
  return json;
}

Json stepsJson(const ItemSteps& steps) {
  Json json{
      {"kernel", steps.kernel}, {"item", steps.item}, {"lane", steps.trace.lane}, {"cut", steps.trace.isCut}};
  if (!steps.note.empty()) json["note"] = steps.note;
  json["steps"] = Json::array();
  for (std::size_t i = 0; i < steps.places.size(); ++i) json["steps"].push_back(stepJson(steps, i));
  json["findings"] = findingsJson(steps.findings);
  return json;
}

}  // namespace ks
