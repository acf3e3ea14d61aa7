// The one pass that we add to Oclgrind's compiler, which otherwise leaves the kernels unoptimised.
#pragma once

namespace llvm {
class PassBuilder;
}

namespace ks::plugin {

// With `usesRegisters`, variables leave memory. That is quicker to simulate, but they can no longer be shown.
void addPreparation(llvm::PassBuilder& builder, bool usesRegisters);

}  // namespace ks::plugin
