// A kernel's code and all that it calls, as blocks that run from top to bottom. It is compiled without
// optimisation, so each block is a stretch of the source, and they are in its order.
#pragma once

#include <llvm/ADT/DenseMap.h>

#include <deque>

#include "observer.h"

namespace ks::plugin {

// An instruction that the lanes of a warp do together, and that does more than arithmetic.
struct Action {
  enum class Kind { Access, Image, Call, Barrier };

  Kind kind = Kind::Access;
  const llvm::Instruction* instruction = nullptr;
  int widest = 16;  // the most bytes that a lane moves in one request
  // Where only one lane of a vector is used, a GPU's compiler loads no more.
  int usedOffset = 0;
  int usedBytes = 0;
};

// For one work-item, once.
struct Work {
  int instructions = 0;
  int operations = 0;
  int flops = 0;
};

struct Block {
  int order = 0;
  int loopEnd = 0;  // of a loop's head: the order at which those that go round again wait for each other
  bool returns = false;
  const llvm::BasicBlock* code = nullptr;
  std::vector<Action> actions;
  std::map<int, Work> work;  // by line
  int operations = 0;

  mutable std::uint64_t warpVisits = 0;
  mutable std::uint64_t laneVisits = 0;
};

class Listing {
 public:
  explicit Listing(const llvm::Function& kernel) { add(kernel); }

  const std::deque<Block>& blocks() const { return blocks_; }
  const Block& blockAt(const llvm::BasicBlock* code) const { return *byCode_.lookup(code); }
  // Null if it is none.
  const Action* actionAt(const llvm::Instruction* instruction) const { return actions_.lookup(instruction); }
  bool hasBarrier() const { return hasBarrier_; }

 private:
  void add(const llvm::Function& function);

  std::deque<Block> blocks_;
  llvm::DenseMap<const llvm::BasicBlock*, const Block*> byCode_;
  llvm::DenseMap<const llvm::Instruction*, const Action*> actions_;
  bool hasBarrier_ = false;
};

// Null unless it is a call.
const llvm::Function* calleeOf(const llvm::Instruction& instruction);

}  // namespace ks::plugin
