// For `--sanitize`: finds reads of memory that nobody has written, and notes what Oclgrind's own log leaves
// out, which is the names of local arrays and the fences of barriers.
#pragma once

#include <mutex>

#include "observer.h"

namespace ks::plugin {

class MemoryWatcher : public Observer {
 public:
  using Observer::Observer;

  bool isThreadSafe() const override { return true; }
  void log(oclgrind::MessageType /*type*/, const char* /*message*/) override {}
  void workGroupBegin(const WorkGroup* group) override;
  void workGroupBarrier(const WorkGroup* group, std::uint32_t fences) override;
  void instructionExecuted(const WorkItem* item, const llvm::Instruction* instruction,
                           const oclgrind::TypedValue& result) override;
  void memoryLoad(const Memory* memory, const WorkItem* item, std::size_t address, std::size_t size) override;
  void memoryAtomicLoad(const Memory* memory, const WorkItem* item, oclgrind::AtomicOp operation,
                        std::size_t address, std::size_t size) override;
  void memoryStore(const Memory* memory, const WorkItem* item, std::size_t address, std::size_t size,
                   const std::uint8_t* data) override;
  void memoryStore(const Memory* memory, const WorkGroup* group, std::size_t address, std::size_t size,
                   const std::uint8_t* data) override;
  using Observer::memoryLoad;

 private:
  bool watches(const Memory& memory) const;
  void noteWritten(const Memory& memory, std::size_t address, std::size_t size) const;

  std::mutex mutex_;  // for the exchange, and while the arrays are found
};

}  // namespace ks::plugin
