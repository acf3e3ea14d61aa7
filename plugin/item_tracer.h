// Follows one work-item, a line at a time. Only its work-group runs, and only its warp if there is no
// barrier.
#pragma once

#include "branches.h"
#include "variables.h"

namespace ks::plugin {

class ItemTracer : public Observer {
 public:
  using Observer::Observer;

  void kernelBegin(const KernelInvocation* launch) override;
  void kernelEnd(const KernelInvocation* launch) override;
  void workGroupBegin(const WorkGroup* group) override;
  void workGroupBarrier(const WorkGroup* group, std::uint32_t fences) override;
  void workGroupComplete(const WorkGroup* group) override;
  void instructionExecuted(const WorkItem* item, const llvm::Instruction* instruction,
                           const oclgrind::TypedValue& result) override;
  void memoryLoad(const Memory* memory, const WorkItem* item, std::size_t address, std::size_t size) override;
  void memoryStore(const Memory* memory, const WorkItem* item, std::size_t address, std::size_t size,
                   const std::uint8_t* data) override;
  void memoryAtomicLoad(const Memory* memory, const WorkItem* item, oclgrind::AtomicOp operation,
                        std::size_t address, std::size_t size) override;
  void memoryStore(const Memory* memory, const WorkGroup* group, std::size_t address, std::size_t size,
                   const std::uint8_t* data) override;
  using Observer::memoryLoad;

 private:
  // All that is of one launch.
  struct Run {
    Listing listing;
    Variables variables;
    bool hasBegun = false;
    const WorkItem* item = nullptr;
    std::size_t firstOfWarp = 0;
    std::vector<Path> paths;  // of the warp
    std::vector<StepSpan> spans;
    std::vector<std::size_t> openBlocks{0};  // of each function in progress, by their places in its path
    const llvm::Instruction* lastOfStep = nullptr;  // null between steps
    std::set<const llvm::BasicBlock*> blocksOfStep;
    std::vector<TracedAccess> pending;                         // of the instruction in progress
    std::set<std::pair<int, std::int64_t>> localSinceBarrier;  // the elements that anybody wrote
    std::uint64_t simulated = 0;
    std::size_t localChanges = 0;
  };

  void chooseWarp(WorkGroup& group);
  void follow(const llvm::Instruction& instruction, const oclgrind::TypedValue& result);
  void continueStep(const llvm::Instruction& instruction);
  void endStep();
  void noteAccess(const Memory& memory, const WorkItem* item, std::size_t address, std::size_t size,
                  AccessKind kind);
  TracedAccess withValue(TracedAccess access) const;
  std::string namePointer(const std::string& variable, unsigned space, std::size_t address) const;

  std::optional<Run> run_;
};

}  // namespace ks::plugin
