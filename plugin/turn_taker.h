// Oclgrind runs a work-item to its end or to a barrier before it starts the next. This has the work-items of
// a group take turns at each atomic instead, as they may on a GPU.
#pragma once

#include "observer.h"

namespace ks::plugin {

class TurnTaker : public Observer {
 public:
  using Observer::Observer;

  void log(oclgrind::MessageType /*type*/, const char* /*message*/) override {}
  void memoryAtomicLoad(const Memory* memory, const WorkItem* item, oclgrind::AtomicOp operation,
                        std::size_t address, std::size_t size) override;
  void instructionExecuted(const WorkItem* item, const llvm::Instruction* instruction,
                           const oclgrind::TypedValue& result) override;

 private:
  bool isTurnOver_ = false;
};

}  // namespace ks::plugin
