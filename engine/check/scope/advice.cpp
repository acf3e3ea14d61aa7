#include "check/scope/advice.h"

#include <algorithm>

#include "base/text.h"
#include "check/scope/access_pattern.h"

namespace ks {
namespace {

constexpr double kLeastShareWorthTelling = 0.05;
constexpr std::size_t kMostAdvice = 3;

const AccessCounts& mostWasteful(const LineCosts& line, MemorySpace space) {
  return *std::ranges::max_element(line.counts.accesses, {}, [&](const AccessCounts& access) {
    return access.space == space ? 1 + access.cost - access.fewest : 0;
  });
}

std::string remedyForSectors(const AccessCounts& access) {
  const AccessShape shape = shapeOf(access.worst);
  switch (shape.kind) {
    case AccessShape::Kind::Misaligned:
      return "Start each row at a multiple of 32 bytes, if you can; a cache hides most of this";
    case AccessShape::Kind::Rows:
      return "Make the work-group 32 wide, or the rows a multiple of 32 bytes long";
    case AccessShape::Kind::Strided:
      if (shape.step == access.elementBytes)
        return "Give each field of an element an array of its own, unless the rest is used too and a cache "
               "holds it";
      return shape.step < 8 * access.elementBytes
                 ? "Let neighbouring work-items take neighbouring elements"
                 : "Let get_global_id(0) run along memory, or turn a tile round in local memory";
    default:
      return "Sort the work-items by where they go, or gather the data once into local memory";
  }
}

std::string remedyForBanks(const AccessCounts& access) {
  const AccessShape shape = shapeOf(access.worst);
  if (shape.kind == AccessShape::Kind::Strided && shape.step >= 16 * kBankBytes)
    return "Pad each row by one element, so that a column lies across all the banks";
  return shape.kind == AccessShape::Kind::Scattered
             ? "Spread the indices over the banks, or keep several copies"
             : "Let neighbouring work-items take neighbouring elements, or use an odd stride";
}

std::string adviceOnMemory(const LineCosts& line, MemorySpace space) {
  const AccessCounts& access = mostWasteful(line, space);
  const auto requests = static_cast<double>(access.requests);
  return fmt::format("It {} in {}: {}. {}.", describeAccess(access),
                     describeCost(space, access.cost / requests, access.fewest / requests),
                     describeShape(access.worst),
                     (space == MemorySpace::Global ? remedyForSectors : remedyForBanks)(access));
}

std::string adviceOnIdleLanes(double active) {
  return fmt::format(
      "Only {:.0f}% of the lanes are active, and the rest wait. Give neighbouring work-items the same "
      "branch, and loops of about the same length.",
      100 * active);
}

std::string nameOfLine(const Location& line, const PassCosts& pass) {
  if (line.file == pass.location.file) return fmt::format("Line {}", line.line);
  return fmt::format("Line {} of {}", line.line, fs::path(line.file).filename().string());
}

Shape groupOf(const PassCosts& pass) {
  return {pass.counts.group.begin(), pass.counts.group.begin() + std::ssize(pass.range)};
}

}  // namespace

std::string adviceOnLine(const LineCosts& line, int lanes) {
  const Effort effort = line.effort(lanes);
  const double most = std::max({effort.onSectors, effort.onBanks, effort.onCollisions, effort.onIdleLanes});
  if (most <= 2 * kLeastShareWorthTelling * effort.total) return "";
  if (most == effort.onSectors) return adviceOnMemory(line, MemorySpace::Global);
  if (most == effort.onBanks) return adviceOnMemory(line, MemorySpace::Local);
  if (most == effort.onIdleLanes) return adviceOnIdleLanes(line.active(lanes).value_or(0));
  const bool isGlobal = line.accesses(AccessKind::Atomic, MemorySpace::Global) > 0;
  return fmt::format("In each of its atomics, {} lanes wait for another at the same address. {}.",
                     formatCount(line.collisions().value_or(0)),
                     isGlobal ? "Add up in private or local memory first, and make one atomic for many"
                              : "Keep several copies, or add up in a variable first");
}

std::vector<Advice> adviseOn(const PassCosts& pass, int lanes) {
  if (pass.lines.empty())
    return {
        {pass.location, pass.range.empty() ? "This pass is one of the engine's own." : "It does nothing."}};
  const Effort whole = pass.whole.effort(lanes);
  const double total = std::max(1.0, whole.total);
  std::vector<std::pair<double, Advice>> found;
  const auto add = [&](double waste, const Location& where, const std::string& text) {
    if (waste >= kLeastShareWorthTelling * total) found.push_back({waste, {where, text}});
  };
  const auto onLine = [&](const LineCosts& line, const std::string& text) {
    return fmt::format("{} is {:.0f}% of the cost. {}", nameOfLine(line.location, pass),
                       100 * line.effort(lanes).total / total, text);
  };
  for (const LineCosts& line : pass.lines) {
    // Idle lanes are told of once, since a branch has many lines.
    const Effort effort = line.effort(lanes);
    const double waste = effort.wasted() - effort.onIdleLanes;
    LineCosts onMemory = line;
    onMemory.counts.issued = onMemory.counts.operations = 0;
    if (const std::string text = adviceOnLine(onMemory, lanes); !text.empty())
      add(waste, line.location, onLine(line, text));
  }
  const double filled = static_cast<double>(pass.counts.items) / (pass.counts.warps * lanes);
  const double onSmallGroups = pass.whole.counts.issued * (1 - filled);
  if (const std::int64_t group = elementCount(groupOf(pass)); group % lanes != 0 && pass.counts.groups > 1)
    add(total * (1 - filled), pass.location,
        fmt::format("A work-group of {} leaves lanes empty. Make it a multiple of {}.", group, lanes));
  const LineCosts& idlest = *std::ranges::max_element(
      pass.lines, {}, [&](const LineCosts& line) { return line.effort(lanes).onIdleLanes; });
  add(whole.onIdleLanes - onSmallGroups, idlest.location,
      onLine(idlest, adviceOnIdleLanes(idlest.active(lanes).value_or(0))));

  std::ranges::stable_sort(found, std::greater{}, &std::pair<double, Advice>::first);
  std::vector<Advice> advice;
  for (std::size_t i = 0; i < std::min(found.size(), kMostAdvice); ++i) advice.push_back(found[i].second);
  if (!advice.empty()) return advice;
  const LineCosts& costliest = *std::ranges::max_element(
      pass.lines, {}, [&](const LineCosts& line) { return line.effort(lanes).total; });
  const auto sectors = pass.whole.perRequest(MemorySpace::Global).value_or(RequestCost());
  const char* remedy = 2.0 * pass.whole.counts.issued > total
                           ? "The kernel is mostly arithmetic, with little waste."
                       : 2 * kEffortOfSector * sectors.mean * sectors.requests > total
                           ? "The kernel is mostly global memory, with little waste. Whatever is read or "
                             "written more than once could stay in a variable, or in local memory."
                           : "There is little waste.";
  return {
      {costliest.location, fmt::format("{} costs most, at {:.0f}%. {}", nameOfLine(costliest.location, pass),
                                       100 * costliest.effort(lanes).total / total, remedy)}};
}

std::string summarizeLine(const LineCosts& line, int lanes, bool isFull) {
  std::vector<std::string> parts;
  for (const MemorySpace space : {MemorySpace::Global, MemorySpace::Local}) {
    if (const auto cost = line.perRequest(space); cost && (isFull || cost->mean > 1.1 * cost->fewest))
      parts.push_back(describeCost(space, cost->mean, cost->fewest));
  }
  if (const auto waiting = line.collisions(); waiting && (isFull || *waiting >= 1))
    parts.push_back(fmt::format("{} lanes collide", formatCount(*waiting)));
  if (const auto active = line.active(lanes); active && (isFull || *active < 0.9))
    parts.push_back(fmt::format("{:.0f}% active", 100 * *active));
  return join(parts, "; ");
}

std::string describeLaunch(const PassCosts& pass) {
  std::string text = pass.range.empty()
                         ? formatCount(pass.counts.items) + " work-items"
                         : fmt::format("{} work-items in groups of {}", fmt::join(pass.range, "x"),
                                       fmt::join(groupOf(pass), "x"));
  if (pass.runs > 1) text += fmt::format(", {} times", pass.runs);
  if (pass.phase == Phase::Setup) text += ", in the setup";
  if (pass.counts.itemsLeftOut > 0)
    text += fmt::format("; it is long, so only {} of them were run", formatCount(pass.counts.items));
  return text;
}

std::string describeTotals(const PassCosts& pass, int lanes) {
  const LineCosts& whole = pass.whole;
  std::string text = fmt::format("{} moved; {} operations, {} of them floating; {:.0f}% of lanes active",
                                 formatBytes(whole.bytes()), formatCount(whole.counts.operations),
                                 formatCount(whole.counts.flops), 100 * whole.active(lanes).value_or(1));
  if (const std::string barriers = formatCount(pass.barriersPerGroup(whole)); whole.counts.barriers > 0)
    text += fmt::format("; {} barrier{} a work-group", barriers, barriers == "1" ? "" : "s");
  if (const std::uint64_t atomics = whole.accesses(AccessKind::Atomic, std::nullopt))
    text += fmt::format("; {} atomics", formatCount(atomics));
  return text;
}

}  // namespace ks
