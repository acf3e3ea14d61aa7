#include "check/scope/costs.h"

namespace ks {

std::optional<RequestCost> LineCosts::perRequest(MemorySpace space) const {
  RequestCost sum;
  for (const AccessCounts& access : counts.accesses) {
    if (access.space == space)
      sum = {sum.mean + access.cost, sum.fewest + access.fewest, sum.requests + access.requests};
  }
  if (sum.requests == 0) return std::nullopt;
  return RequestCost{sum.mean / sum.requests, sum.fewest / sum.requests, sum.requests};
}

std::optional<double> LineCosts::active(int lanes) const {
  double inRequests = 0;
  std::uint64_t requests = 0;
  for (const AccessCounts& access : counts.accesses) {
    inRequests += access.activeLanes;
    requests += access.requests;
  }
  if (requests > 0 && location.line > 0) return inRequests / (requests * lanes);
  if (counts.instructions == 0) return std::nullopt;
  return static_cast<double>(counts.activeLanes) / (counts.instructions * lanes);
}

std::optional<double> LineCosts::collisions() const {
  double waiting = 0;
  std::uint64_t requests = 0;
  for (const AccessCounts& access : counts.accesses) {
    waiting += access.collisions;
    if (access.kind == AccessKind::Atomic) requests += access.requests;
  }
  return requests > 0 ? std::optional(waiting / requests) : std::nullopt;
}

std::uint64_t LineCosts::accesses(AccessKind kind, std::optional<MemorySpace> space) const {
  std::uint64_t sum = 0;
  for (const AccessCounts& access : counts.accesses) {
    if (access.kind == kind && access.space == space.value_or(access.space)) sum += access.lanes;
  }
  return sum;
}

std::uint64_t LineCosts::bytes() const {
  std::uint64_t sum = counts.imageBytes;
  for (const AccessCounts& access : counts.accesses) {
    if (access.space == MemorySpace::Global) sum += access.cost * kSectorBytes;
  }
  return sum;
}

Effort LineCosts::effort(int lanes) const {
  Effort sum{.total = counts.issued + kEffortOfBarrier * counts.barriers +
                      kEffortOfSector * counts.imageBytes / kSectorBytes,
             .onIdleLanes = counts.issued - static_cast<double>(counts.operations) / lanes};
  for (const AccessCounts& access : counts.accesses) {
    const bool isGlobal = access.space == MemorySpace::Global;
    const double each = isGlobal ? kEffortOfSector : kEffortOfTurn;
    sum.total += each * access.cost + kEffortOfCollision * access.collisions;
    (isGlobal ? sum.onSectors : sum.onBanks) += each * (access.cost - access.fewest);
    sum.onCollisions += kEffortOfCollision * access.collisions;
  }
  return sum;
}

void LineCosts::add(const LineCounts& more) {
  for (const auto count :
       {&LineCounts::instructions, &LineCounts::activeLanes, &LineCounts::issued, &LineCounts::operations,
        &LineCounts::flops, &LineCounts::barriers, &LineCounts::imageBytes})
    counts.*count += more.*count;
  counts.accesses.insert(counts.accesses.end(), more.accesses.begin(), more.accesses.end());
}

std::map<int, LineCosts> CostReport::linesOf(const std::string& file) const {
  std::map<int, LineCosts> all;
  for (const Phase phase : {Phase::Run, Phase::Setup}) {
    std::map<int, LineCosts> ofPhase;
    for (const PassCosts& pass : passes) {
      for (const LineCosts& line : pass.lines) {
        if (pass.phase == phase && line.location.file == file)
          ofPhase.try_emplace(line.location.line, LineCosts{line.location, line.text})
              .first->second.add(line.counts);
      }
    }
    all.merge(ofPhase);
  }
  return all;
}

}  // namespace ks
