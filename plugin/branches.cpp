#include "branches.h"

#include <llvm/IR/CFG.h>

namespace ks::plugin {
namespace {

// Clang swaps the ways out of `if (!a)`, so only a block's name says whether it is the branch.
bool isNamed(const llvm::BasicBlock* block, std::initializer_list<std::string_view> starts) {
  const std::string_view name(block->getName().data(), block->getName().size());
  return std::ranges::any_of(starts, [&](std::string_view start) { return name.starts_with(start); });
}

bool isBody(const llvm::BasicBlock* block) {
  return isNamed(block, {"if.then", "for.body", "while.body", "do.body", "cond.true"});
}

struct Choice {
  const llvm::BasicBlock* from = nullptr;
  const llvm::BasicBlock* to = nullptr;
};

// Where a path goes from `position`, once the rest of a condition such as `a && b` is behind it.
Choice choiceAt(const Path& path, std::size_t position) {
  Choice choice{path[position]->code};
  while (++position < path.size()) {
    const llvm::BasicBlock* next = path[position]->code;
    if (next->getParent() != choice.from->getParent()) continue;  // a function that it calls
    if (!continuesCondition(next)) return {choice.from, next};
    choice.from = next;
  }
  return {};
}

class LaneMarker : public Lockstep {
 public:
  LaneMarker(std::span<const Path> paths, int lane, std::size_t length)
      : Lockstep(paths), lane_(lane), length_(length) {}

  // Along the traced work-item's path.
  std::vector<LaneMask> active;
  std::vector<std::optional<LaneMask>> taken;

 private:
  void onBlock(const Block& block, LaneMask lanes) override {
    if ((lanes >> lane_ & 1) == 0 || active.size() >= length_) return;
    active.push_back(lanes);
    taken.emplace_back();
    const Choice own = choiceAt(paths_[lane_], positions_[lane_]);
    const bool isSwitch = llvm::isa<llvm::SwitchInst>(block.code->back());
    if (!own.to || (!isSwitch && llvm::none_of(llvm::successors(own.from), isBody))) return;
    LaneMask inside = 0;
    forEachLane(lanes, [&](int lane) {
      const llvm::BasicBlock* to = choiceAt(paths_[lane], positions_[lane]).to;
      if (to && (isSwitch ? to == own.to : isBody(to))) inside |= LaneMask{1} << lane;
    });
    taken.back() = inside;
  }

  int lane_;
  std::size_t length_;
};

}  // namespace

bool continuesCondition(const llvm::BasicBlock* block) {
  return isNamed(block, {"land.lhs", "lor.lhs"});
}

void markLanes(Trace& trace, const std::vector<StepSpan>& spans, std::span<const Path> paths) {
  if (spans.empty()) return;
  std::size_t last = 0;
  for (const StepSpan& span : spans) last = std::max(last, span.branch.value_or(span.first));
  LaneMarker marker(paths, trace.lane, last + 1);
  marker.replay();
  for (std::size_t i = 0; i < spans.size(); ++i) {
    trace.steps[i].active = marker.active.at(spans[i].branch.value_or(spans[i].first));
    if (spans[i].branch) trace.steps[i].taken = marker.taken.at(*spans[i].branch);
  }
}

}  // namespace ks::plugin
