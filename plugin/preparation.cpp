#include "preparation.h"

#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

namespace ks::plugin {
namespace {

// As in `p[i].x = 1`, which is compiled as a load of the vector and a store of it.
bool changesPartOfVector(const llvm::StoreInst& store) {
  const auto* whole =
      llvm::dyn_cast<llvm::LoadInst>(llvm::cast<llvm::User>(store.getValueOperand())->getOperand(0));
  return whole && whole->getPointerOperand() == store.getPointerOperand();
}

// Puts an instruction that does nothing between a store and its value.
void cushion(llvm::StoreInst& store) {
  auto* same = new llvm::FreezeInst(store.getValueOperand(), "", &store);
  same->setDebugLoc(store.getDebugLoc());
  store.setOperand(0, same);
}

void prepare(llvm::Function& function, bool usesRegisters) {
  function.removeFnAttr(llvm::Attribute::AlwaysInline);  // inlining leaves marks that Oclgrind cannot run
  std::vector<llvm::AllocaInst*> variables;
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    auto* variable = llvm::dyn_cast<llvm::AllocaInst>(&instruction);
    if (variable && usesRegisters && llvm::isAllocaPromotable(variable)) variables.push_back(variable);
    auto* store = llvm::dyn_cast<llvm::StoreInst>(&instruction);
    if (!store) continue;
    const bool isPrivate = store->getPointerAddressSpace() == 0;
    // Oclgrind cuts a store of `(float4)(a, b, c, d)` into five, and may crash as it does.
    const bool isAssembled =
        llvm::isa<llvm::InsertElementInst, llvm::ShuffleVectorInst>(store->getValueOperand());
    // The line `x = y;` would be left with no instruction to count its lanes by.
    const bool isCopy = usesRegisters && isPrivate && store->getDebugLoc() &&
                        llvm::isa<llvm::Constant, llvm::LoadInst>(store->getValueOperand());
    if (isCopy || (isAssembled && (isPrivate || !changesPartOfVector(*store)))) cushion(*store);
  }
  llvm::DominatorTree dominators(function);
  llvm::PromoteMemToReg(variables, dominators);
}

struct Preparation : llvm::PassInfoMixin<Preparation> {
  bool usesRegisters = false;

  llvm::PreservedAnalyses run(llvm::Module& module, llvm::ModuleAnalysisManager& /*analyses*/) const {
    for (llvm::Function& function : module) {
      if (!function.isDeclaration()) prepare(function, usesRegisters);
    }
    return llvm::PreservedAnalyses::none();
  }
  static bool isRequired() { return true; }
};

}  // namespace

void addPreparation(llvm::PassBuilder& builder, bool usesRegisters) {
  builder.registerPipelineStartEPCallback([=](llvm::ModulePassManager& passes, auto /*level*/) {
    passes.addPass(Preparation{{}, usesRegisters});
  });
}

}  // namespace ks::plugin
