#include "variables.h"

#include "debug_types.h"

namespace ks::plugin {

void Variables::declare(const WorkItem& item, const llvm::DbgDeclareInst& declaration) {
  std::vector<Variable>& frame = frames_.back();
  if (!declaration.getAddress() ||
      std::ranges::count(frame, declaration.getVariable(), &Variable::declared) > 0)
    return;
  Variable& variable = frame.emplace_back(
      Variable{declaration.getVariable(), item.getOperand(declaration.getAddress()).getPointer()});
  const auto* allocation = llvm::dyn_cast<llvm::AllocaInst>(declaration.getAddress());
  if (allocation && allocation->getAllocatedType()->isPointerTy())
    variable.pointsInto = allocation->getAllocatedType()->getPointerAddressSpace();
  // A struct that is passed by value comes with its memory.
  if (!allocation || written_.contains(item.getPrivateMemory()->extractBuffer(variable.address)))
    read(item, variable);
}

void Variables::noteAllocation(const WorkItem& item, std::size_t address) {
  written_.erase(item.getPrivateMemory()->extractBuffer(address));
}

void Variables::noteStore(const WorkItem& item, std::size_t address) {
  written_.insert(item.getPrivateMemory()->extractBuffer(address));
  stale_.insert(item.getPrivateMemory()->extractBuffer(address));
}

void Variables::refresh(const WorkItem& item) {
  if (stale_.empty()) return;
  for (std::vector<Variable>& frame : frames_) {
    for (Variable& variable : frame) {
      if (stale_.contains(item.getPrivateMemory()->extractBuffer(variable.address))) read(item, variable);
    }
  }
  stale_.clear();
}

void Variables::read(const WorkItem& item, Variable& variable) const {
  const Memory& memory = *item.getPrivateMemory();
  const llvm::DIType* type = variable.declared->getType();
  if (!memory.isAddressValid(variable.address, bytesOf(type))) return;
  const auto* data = static_cast<const unsigned char*>(memory.getPointer(variable.address));
  variable.value = variable.pointsInto
                       ? namePointer_(variable.declared->getName().str(), *variable.pointsInto,
                                      *reinterpret_cast<const std::size_t*>(data))
                       : formatValue(type, data);
}

std::vector<NamedValue> Variables::visibleAt(const llvm::Instruction& instruction) const {
  std::set<const llvm::DIScope*> scopes;
  for (const llvm::DIScope* scope = instruction.getDebugLoc()->getScope(); scope; scope = scope->getScope())
    scopes.insert(scope);
  std::vector<NamedValue> values;
  for (const Variable& variable : frames_.back()) {
    if (variable.value.empty() || !scopes.contains(variable.declared->getScope())) continue;
    const std::string name = variable.declared->getName().str();
    std::erase_if(values, [&](const NamedValue& hidden) { return hidden.name == name; });
    values.push_back({name, variable.value});
  }
  return values;
}

}  // namespace ks::plugin
