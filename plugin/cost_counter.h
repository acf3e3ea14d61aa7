// Counts what a GPU would pay for each line. It notes what each work-item of a group does, and then replays
// the group a warp at a time.
#pragma once

#include "lockstep.h"

namespace ks::plugin {

struct LaneAccess {
  const Action* action = nullptr;
  Place place;
  int bytes = 0;
  AccessKind kind = AccessKind::Read;
  bool isLast = false;  // of its instruction, which may make several
};

class CostCounter : public Observer {
 public:
  using Observer::Observer;

  void kernelBegin(const KernelInvocation* launch) override;
  void kernelEnd(const KernelInvocation* launch) override;
  void workGroupBegin(const WorkGroup* group) override;
  void workGroupComplete(const WorkGroup* group) override;
  void workGroupBarrier(const WorkGroup* group, std::uint32_t fences) override;
  void instructionExecuted(const WorkItem* item, const llvm::Instruction* instruction,
                           const oclgrind::TypedValue& result) override;
  void memoryLoad(const Memory* memory, const WorkItem* item, std::size_t address, std::size_t size) override;
  void memoryStore(const Memory* memory, const WorkItem* item, std::size_t address, std::size_t size,
                   const std::uint8_t* data) override;
  void memoryAtomicLoad(const Memory* memory, const WorkItem* item, oclgrind::AtomicOp operation,
                        std::size_t address, std::size_t size) override;
  void memoryLoad(const Memory* memory, const WorkGroup* group, std::size_t address,
                  std::size_t size) override;
  void memoryStore(const Memory* memory, const WorkGroup* group, std::size_t address, std::size_t size,
                   const std::uint8_t* data) override;

 private:
  void noteAccess(const Memory& memory, const WorkItem& item, std::size_t address, std::size_t size,
                  AccessKind kind);
  void endStretch();
  void noteGroupCopy(const Memory& memory, const WorkGroup& group, std::size_t size);

  std::optional<Listing> listing_;  // of a launch that is counted
  std::vector<Path> paths_;         // of each work-item of the group
  std::vector<std::vector<LaneAccess>> accesses_;
  GroupLoad sinceBarrier_;
  LaneAccess* latest_ = nullptr;  // of the instruction in progress
  std::uint64_t simulated_ = 0;   // instructions, in this launch
  std::uint64_t itemsLeft_ = 0;
};

}  // namespace ks::plugin
