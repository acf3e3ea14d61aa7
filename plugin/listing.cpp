#include "listing.h"

#include <llvm/IR/CFG.h>
#include <llvm/IR/IntrinsicInst.h>

namespace ks::plugin {
namespace {

// "sqrt", from "_Z4sqrtf".
std::string_view plainName(const llvm::Function& function) {
  llvm::StringRef name = function.getName();
  std::size_t length = 0;
  if (name.consume_front("_Z") && !name.consumeInteger(10, length)) name = name.take_front(length);
  return {name.data(), name.size()};
}

bool startsWithAny(std::string_view name, std::initializer_list<std::string_view> starts) {
  return std::ranges::any_of(starts, [&](std::string_view start) { return name.starts_with(start); });
}

bool pointsToSharedMemory(const llvm::Value* value) {
  if (!value->getType()->isPointerTy()) return false;
  const unsigned space = value->getType()->getPointerAddressSpace();
  return space == oclgrind::AddrSpaceGlobal || space == oclgrind::AddrSpaceLocal;
}

int lanesIn(const llvm::Type* type) {
  const auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(type);
  return vector ? static_cast<int>(vector->getNumElements()) : 1;
}

Action accessAligned(const llvm::Instruction& instruction, llvm::MaybeAlign alignment) {
  return {Action::Kind::Access, &instruction,
          static_cast<int>(std::min<std::uint64_t>(16, alignment.valueOrOne().value()))};
}

Action loadAction(const llvm::LoadInst& load) {
  Action action = accessAligned(load, load.getAlign());
  const auto* use = load.hasOneUse() ? llvm::dyn_cast<llvm::ExtractElementInst>(load.user_back()) : nullptr;
  if (const auto* lane = use ? llvm::dyn_cast<llvm::ConstantInt>(use->getIndexOperand()) : nullptr) {
    action.usedBytes = static_cast<int>(use->getType()->getScalarSizeInBits() / 8);
    action.usedOffset = action.usedBytes * static_cast<int>(lane->getZExtValue());
  }
  return action;
}

std::optional<Action> actionOf(const llvm::Instruction& instruction) {
  if (const llvm::Function* callee = calleeOf(instruction)) {
    const std::string_view name = plainName(*callee);
    if (!callee->isDeclaration()) return Action{Action::Kind::Call, &instruction};
    if (startsWithAny(name, {"barrier", "work_group_barrier", "wait_group_events"}))
      return Action{Action::Kind::Barrier, &instruction};
    if (startsWithAny(name, {"read_image", "write_image"})) return Action{Action::Kind::Image, &instruction};
    if (startsWithAny(name, {"get_image", "async_", "prefetch", "printf"}) ||
        llvm::none_of(llvm::cast<llvm::CallInst>(instruction).args(), pointsToSharedMemory))
      return std::nullopt;
    const auto* copy = llvm::dyn_cast<llvm::MemIntrinsic>(&instruction);
    return accessAligned(instruction, copy ? copy->getDestAlign() : llvm::Align(16));
  }
  const llvm::Value* pointer = llvm::getLoadStorePointerOperand(&instruction);
  if (!pointer || !pointsToSharedMemory(pointer)) return std::nullopt;
  if (const auto* load = llvm::dyn_cast<llvm::LoadInst>(&instruction)) return loadAction(*load);
  return accessAligned(instruction, llvm::cast<llvm::StoreInst>(instruction).getAlign());
}

// A multiply-add counts as two, and any other function of floats as one.
Work workOfBuiltin(std::string_view name, const llvm::CallInst& call) {
  if (call.getType()->isVoidTy() || startsWithAny(name, {"get_", "vload", "read_image", "shuffle", "atom"}))
    return {1};
  const int lanes = lanesIn(call.getType());
  if (!call.getType()->isFPOrFPVectorTy() || startsWithAny(name, {"convert_", "select"})) return {1, lanes};
  if (startsWithAny(name, {"llvm.fmuladd", "fma", "mad"}) && !name.starts_with("fmax"))
    return {1, 2 * lanes, 2 * lanes};
  if (!startsWithAny(name, {"dot", "length", "distance", "normalize", "cross", "fast_"}))
    return {1, lanes, lanes};
  const int terms = lanesIn(call.getArgOperand(0)->getType());
  return {1, 2 * terms, 2 * terms};
}

// Moving a value between variables is free: on a GPU they are registers.
Work workOf(const llvm::Instruction& instruction) {
  const auto* branch = llvm::dyn_cast<llvm::BranchInst>(&instruction);
  if (llvm::isa<llvm::DbgInfoIntrinsic, llvm::ReturnInst, llvm::PHINode>(instruction) ||
      (branch && branch->isUnconditional()))
    return {};
  if (const llvm::Function* callee = calleeOf(instruction))
    return callee->isDeclaration()
               ? workOfBuiltin(plainName(*callee), llvm::cast<llvm::CallInst>(instruction))
               : Work{1};
  const int lanes = lanesIn(instruction.getType());
  if (instruction.isBinaryOp()) return {1, lanes, instruction.getType()->isFPOrFPVectorTy() ? lanes : 0};
  const bool computes = llvm::isa<llvm::CmpInst, llvm::SelectInst, llvm::SIToFPInst, llvm::UIToFPInst,
                                  llvm::FPToSIInst, llvm::FPToUIInst>(instruction);
  return {1, computes ? lanes : 0};
}

}  // namespace

const llvm::Function* calleeOf(const llvm::Instruction& instruction) {
  const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
  return call ? llvm::dyn_cast<llvm::Function>(call->getCalledOperand()->stripPointerCasts()) : nullptr;
}

void Listing::add(const llvm::Function& function) {
  if (byCode_.count(&function.front()) > 0) return;
  const std::size_t first = blocks_.size();
  for (const llvm::BasicBlock& code : function) {
    const int order = 2 * static_cast<int>(blocks_.size());
    byCode_[&code] =
        &blocks_.emplace_back(Block{order, order, llvm::isa<llvm::ReturnInst>(code.back()), &code});
  }
  for (std::size_t i = first, end = blocks_.size(); i < end; ++i) {
    Block& block = blocks_[i];
    for (const llvm::BasicBlock* before : llvm::predecessors(block.code))
      block.loopEnd = std::max(block.loopEnd, blockAt(before).order + 1);
    for (const llvm::Instruction& instruction : *block.code) {
      if (const Work work = workOf(instruction); work.instructions > 0 && lineOf(instruction) > 0) {
        Work& sum = block.work[lineOf(instruction)];
        sum = {sum.instructions + work.instructions, sum.operations + work.operations,
               sum.flops + work.flops};
        block.operations += work.operations;
      }
      if (const auto action = actionOf(instruction)) block.actions.push_back(*action);
    }
    for (const Action& action : block.actions) {
      actions_[action.instruction] = &action;
      hasBarrier_ |= action.kind == Action::Kind::Barrier;
      if (action.kind == Action::Kind::Call) add(*calleeOf(*action.instruction));
    }
  }
}

}  // namespace ks::plugin
