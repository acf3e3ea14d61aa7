#include "cost_counter.h"

#include <numeric>

namespace ks::plugin {
namespace {

// A few seconds' worth. A launch ends with the work-group that goes past it.
constexpr std::uint64_t kMostInstructionsCounted = 12'000'000;
constexpr std::size_t kLongestTimeline = 160;

// The different units, of so many bytes, that a request touches.
std::vector<std::int64_t> unitsOf(const MemoryRequest& request, int unit) {
  std::vector<std::int64_t> units;
  for (const std::int64_t offset : request.offsets) {
    for (std::int64_t at = offset / unit; offset >= 0 && at * unit < offset + request.bytes; ++at)
      units.push_back(at);
  }
  std::ranges::sort(units);
  units.erase(std::unique(units.begin(), units.end()), units.end());
  return units;
}

int roundedUp(std::size_t amount, int unit) {
  return static_cast<int>((amount + unit - 1) / unit);
}

// Global memory moves whole sectors. Local memory serves one word of each bank in a turn, to all that want
// it.
void price(MemoryRequest& request, MemorySpace space, std::size_t addresses) {
  if (space == MemorySpace::Global) {
    request.cost = static_cast<int>(unitsOf(request, kSectorBytes).size());
    request.fewest = std::min(request.cost, roundedUp(addresses * request.bytes, kSectorBytes));
    return;
  }
  const std::vector<std::int64_t> words = unitsOf(request, kBankBytes);
  std::array<int, kBanks> queues{};
  for (const std::int64_t word : words) ++queues[word % kBanks];
  request.cost = std::ranges::max(queues);
  request.fewest = roundedUp(words.size(), kBanks);
}

class WarpCounter : public Lockstep {
 public:
  WarpCounter(std::span<const Path> paths, std::span<const std::vector<LaneAccess>> accesses,
              const std::vector<Array>& arrays, const Exchange& exchange, bool isFirst)
      : Lockstep(paths),
        accesses_(accesses),
        arrays_(arrays),
        counts_(*exchange.counts),
        width_(exchange.lanes),
        isFirst_(isFirst),
        next_(paths.size()) {}

 private:
  void onBlock(const Block& block, LaneMask lanes) override {
    ++block.warpVisits;
    block.laneVisits += std::popcount(lanes);
    if (counts_.warps == 0 && block.operations > 0 && counts_.timeline.size() < kLongestTimeline)
      counts_.timeline.push_back(lanes);
  }

  void onAction(const Action& action, LaneMask lanes) override {
    if (action.kind == Action::Kind::Barrier && isFirst_)
      ++counts_.lines[lineOf(*action.instruction)].barriers;
    while (action.kind == Action::Kind::Access && lanes != 0) {
      std::vector<const LaneAccess*> together(width_);
      const LaneAccess* first = nullptr;
      forEachLane(lanes, [&](int lane) {
        const LaneAccess* access =
            next_[lane] < accesses_[lane].size() ? &accesses_[lane][next_[lane]] : nullptr;
        const bool belongs = access && access->action == &action;
        if (belongs && !first) first = access;
        // Lanes whose pointers lead to another array go next.
        if (belongs && access->place.array != first->place.array) return;
        if (belongs) together[lane] = access;
        next_[lane] += belongs ? 1 : 0;
        if (!belongs || access->isLast) lanes &= ~(LaneMask{1} << lane);
      });
      if (first) countAccess(action, *first, together);
    }
  }

  void countAccess(const Action& action, const LaneAccess& first,
                   const std::vector<const LaneAccess*>& together) {
    AccessCounts& site = siteOf(*action.instruction, first);
    const int bytes = action.usedBytes > 0 ? action.usedBytes : first.bytes;
    for (int done = 0; done < bytes; done += action.widest) {
      MemoryRequest request{.bytes = std::min(action.widest, bytes - done)};
      for (const LaneAccess* access : together)
        request.offsets.push_back(access ? access->place.offset + action.usedOffset + done : -1);
      const std::size_t lanes = together.size() - std::ranges::count(together, nullptr);
      const std::size_t addresses = unitsOf({request.offsets, 1}, 1).size();
      price(request, site.space, addresses);
      ++site.requests;
      site.activeLanes += lanes;
      site.cost += request.cost;
      site.fewest += request.fewest;
      site.lanes += done == 0 ? lanes : 0;
      if (site.kind == AccessKind::Atomic) site.collisions += lanes - addresses;
      const auto badness = [](const MemoryRequest& one) {
        return std::pair(one.cost - one.fewest,
                         std::ranges::count_if(one.offsets, [](auto offset) { return offset >= 0; }));
      };
      if (badness(request) > badness(site.worst)) site.worst = std::move(request);
    }
  }

  AccessCounts& siteOf(const llvm::Instruction& instruction, const LaneAccess& access) {
    const Array& array = arrays_[access.place.array];
    std::vector<AccessCounts>& sites = counts_.lines[lineOf(instruction)].accesses;
    for (AccessCounts& site : sites) {
      if (site.column == columnOf(instruction) && site.kind == access.kind && site.array == array.name)
        return site;
    }
    return sites.emplace_back(
        AccessCounts{columnOf(instruction), array.space, access.kind, array.name, array.elementBytes});
  }

  std::span<const std::vector<LaneAccess>> accesses_;
  const std::vector<Array>& arrays_;
  KernelCounts& counts_;
  int width_;
  bool isFirst_;  // of its work-group
  std::vector<std::size_t> next_;
};

}  // namespace

void CostCounter::kernelBegin(const KernelInvocation* launch) {
  Observer::kernelBegin(launch);
  if (exchange_.counts) listing_.emplace(*launch->getKernel()->getFunction());
  simulated_ = 0;
  itemsLeft_ = volumeOf(launch->getGlobalSize());
}

void CostCounter::kernelEnd(const KernelInvocation* /*launch*/) {
  if (!listing_) return;
  for (const Block& block : listing_->blocks()) {
    if (block.warpVisits == 0) continue;
    for (const auto& [number, work] : block.work) {
      LineCounts& line = exchange_.counts->lines[number];
      line.instructions += block.warpVisits * work.instructions;
      line.activeLanes += block.laneVisits * work.instructions;
      line.issued += block.warpVisits * work.operations;
      line.operations += block.laneVisits * work.operations;
      line.flops += block.laneVisits * work.flops;
    }
  }
  exchange_.counts->itemsLeftOut += itemsLeft_;
  listing_.reset();
}

void CostCounter::workGroupBegin(const WorkGroup* group) {
  if (arrays_.empty()) findArrays(*group);
  paths_.assign(volumeOf(group->getGroupSize()), {});
  accesses_.assign(paths_.size(), {});
  sinceBarrier_.items.assign(paths_.size(), 0);
}

void CostCounter::workGroupBarrier(const WorkGroup* /*group*/, std::uint32_t /*fences*/) {
  if (listing_) endStretch();
}

void CostCounter::endStretch() {
  exchange_.counts->stretch.keepWorse(sinceBarrier_);
  std::ranges::fill(sinceBarrier_.items, 0);
}

void CostCounter::workGroupComplete(const WorkGroup* group) {
  if (!listing_) return;
  KernelCounts& counts = *exchange_.counts;
  for (std::size_t first = 0; first < paths_.size(); first += exchange_.lanes, ++counts.warps) {
    const std::size_t lanes = std::min<std::size_t>(exchange_.lanes, paths_.size() - first);
    WarpCounter(std::span(paths_).subspan(first, lanes), std::span(accesses_).subspan(first, lanes), arrays_,
                exchange_, first == 0)
        .replay();
  }
  endStretch();
  GroupLoad depth;
  for (const Path& path : paths_) {
    const auto add = [](std::uint64_t sum, const Block* block) { return sum + block->operations; };
    depth.items.push_back(std::accumulate(path.begin(), path.end(), std::uint64_t{0}, add));
  }
  counts.depth.keepWorse(depth);
  ++counts.groups;
  counts.items += paths_.size();
  if (std::ssize(paths_) > counts.group[0] * counts.group[1] * counts.group[2])
    counts.group = idOf(group->getGroupSize());
  itemsLeft_ -= paths_.size();
  if (simulated_ > kMostInstructionsCounted) endLaunch();
}

void CostCounter::instructionExecuted(const WorkItem* item, const llvm::Instruction* instruction,
                                      const oclgrind::TypedValue& /*result*/) {
  ++simulated_;
  if (latest_) std::exchange(latest_, nullptr)->isLast = true;
  if (listing_ && instruction == &instruction->getParent()->front())
    paths_[localIndexOf(*item)].push_back(&listing_->blockAt(instruction->getParent()));
}

void CostCounter::noteAccess(const Memory& memory, const WorkItem& item, std::size_t address,
                             std::size_t size, AccessKind kind) {
  if (!listing_ || memory.getAddressSpace() == oclgrind::AddrSpacePrivate) return;
  const Action* action = listing_->actionAt(item.getCurrentInstruction());
  const Place place = placeOf(memory.getAddressSpace(), address);
  if (!action || place.array < 0 || place.offset < 0) return;
  ++sinceBarrier_.items[localIndexOf(item)];
  if (action->kind == Action::Kind::Image)
    exchange_.counts->lines[lineOf(*action->instruction)].imageBytes += size;
  else
    latest_ =
        &accesses_[localIndexOf(item)].emplace_back(LaneAccess{action, place, static_cast<int>(size), kind});
}

void CostCounter::noteGroupCopy(const Memory& memory, const WorkGroup& group, std::size_t size) {
  if (listing_ && memory.getAddressSpace() == oclgrind::AddrSpaceGlobal && group.getCurrentBarrier())
    exchange_.counts->lines[lineOf(*group.getCurrentBarrier())].imageBytes += size;
}

void CostCounter::memoryLoad(const Memory* memory, const WorkItem* item, std::size_t address,
                             std::size_t size) {
  noteAccess(*memory, *item, address, size, AccessKind::Read);
}

void CostCounter::memoryStore(const Memory* memory, const WorkItem* item, std::size_t address,
                              std::size_t size, const std::uint8_t* /*data*/) {
  noteAccess(*memory, *item, address, size, AccessKind::Write);
}

void CostCounter::memoryAtomicLoad(const Memory* memory, const WorkItem* item,
                                   oclgrind::AtomicOp /*operation*/, std::size_t address, std::size_t size) {
  noteAccess(*memory, *item, address, size, AccessKind::Atomic);
}

void CostCounter::memoryLoad(const Memory* memory, const WorkGroup* group, std::size_t /*address*/,
                             std::size_t size) {
  noteGroupCopy(*memory, *group, size);
}

void CostCounter::memoryStore(const Memory* memory, const WorkGroup* group, std::size_t /*address*/,
                              std::size_t size, const std::uint8_t* /*data*/) {
  noteGroupCopy(*memory, *group, size);
}

}  // namespace ks::plugin
