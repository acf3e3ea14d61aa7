#include "lockstep.h"

#include <climits>

namespace ks::plugin {

void Lockstep::replayFunction(LaneMask lanes) {
  std::array<int, 64> lastOrder{};
  lastOrder.fill(-1);
  while (true) {
    const Block* block = nullptr;
    int earliest = INT_MAX;
    LaneMask together = 0;
    forEachLane(lanes, [&](int lane) {
      if (positions_[lane] == paths_[lane].size()) return;
      const Block* next = paths_[lane][positions_[lane]];
      const int order = next->order <= lastOrder[lane] ? next->loopEnd : next->order;
      if (order < earliest) std::tie(block, earliest, together) = std::tuple(next, order, 0);
      if (order == earliest && next == block) together |= LaneMask{1} << lane;
    });
    if (!block) return;

    onBlock(*block, together);
    forEachLane(together, [&](int lane) {
      ++positions_[lane];
      lastOrder[lane] = block->order;
    });
    for (const Action& action : block->actions) {
      if (action.kind == Action::Kind::Call)
        replayFunction(together);
      else
        onAction(action, together);
    }
    if (block->returns) lanes &= ~together;
  }
}

}  // namespace ks::plugin
