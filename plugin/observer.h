// What our plugins have in common: the launch in progress, and the arrays that its kernel names.
#pragma once

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Instructions.h>

// Oclgrind's headers have no guards of their own.
// clang-format off
#include <oclgrind/Plugin.h>
#include <oclgrind/Context.h>
#include <oclgrind/Kernel.h>
#include <oclgrind/KernelInvocation.h>
#include <oclgrind/Memory.h>
#include <oclgrind/WorkGroup.h>
#include <oclgrind/WorkItem.h>
// clang-format on

#include "check/oclgrind/exchange.h"

namespace ks::plugin {

using oclgrind::KernelInvocation;
using oclgrind::Memory;
using oclgrind::WorkGroup;
using oclgrind::WorkItem;

struct Array : KernelArray {
  const llvm::DIType* type = nullptr;  // of an element; null for an image
  std::int64_t length = 0;
};

// An address, as the kernel would name it.
struct Place {
  int array = -1;
  std::int64_t offset = 0;  // in bytes, and maybe outside
};

class Observer : public oclgrind::Plugin {
 public:
  Observer(const oclgrind::Context* context, Exchange& exchange) : Plugin(context), exchange_(exchange) {}

  // On one thread, atomics happen in one order, so the counts repeat.
  bool isThreadSafe() const override { return false; }
  void kernelBegin(const KernelInvocation* launch) override;
  void log(oclgrind::MessageType type, const char* message) override;

 protected:
  // Call it as a launch's first work-group begins.
  void findArrays(const WorkGroup& group);
  Place placeOf(unsigned addressSpace, std::size_t address) const;
  KernelFacts& facts() const { return exchange_.kernels[launch_->getKernel()->getName()]; }
  // Leaves out the rest of the launch.
  [[noreturn]] static void endLaunch();

  Exchange& exchange_;
  const KernelInvocation* launch_ = nullptr;
  std::vector<Array> arrays_;
};

ItemId idOf(const oclgrind::Size3& id);
std::size_t volumeOf(const oclgrind::Size3& size);
// Its place in its work-group, x fastest. Each run of so many is a warp.
std::size_t localIndexOf(const WorkItem& item);
// 0 if it has none.
int lineOf(const llvm::Instruction& instruction);
int columnOf(const llvm::Instruction& instruction);

}  // namespace ks::plugin
