#include "turn_taker.h"

namespace ks::plugin {

void TurnTaker::memoryAtomicLoad(const Memory* /*memory*/, const WorkItem* /*item*/,
                                 oclgrind::AtomicOp /*operation*/, std::size_t /*address*/,
                                 std::size_t /*size*/) {
  isTurnOver_ = true;
}

void TurnTaker::instructionExecuted(const WorkItem* item, const llvm::Instruction* /*instruction*/,
                                    const oclgrind::TypedValue& /*result*/) {
  if (!std::exchange(isTurnOver_, false)) return;
  const WorkGroup& group = *item->getWorkGroup();
  const oclgrind::Size3 size = group.getGroupSize();
  const std::size_t count = volumeOf(size);
  const std::size_t step = exchange_.turnOrder > 0 ? 1 : count - 1;
  for (std::size_t tried = 1; tried < count; ++tried) {
    oclgrind::Size3 id((localIndexOf(*item) + tried * step) % count, size);
    if (group.getWorkItem(id)->getState() != WorkItem::READY) continue;
    for (unsigned d = 0; d < 3; ++d) id[d] += group.getGroupID()[d] * launch_->getLocalSize()[d];
    const_cast<KernelInvocation*>(launch_)->switchWorkItem(id);
    return;
  }
}

}  // namespace ks::plugin
