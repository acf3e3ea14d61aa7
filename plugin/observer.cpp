#include "observer.h"

#include <llvm/IR/GlobalVariable.h>

#include "debug_types.h"

namespace ks::plugin {
namespace {

constexpr const char* kEndedByUs = "the plugin has seen enough";
constexpr std::size_t kLongestLog = 1 << 16;

// The name and the type of what a kernel's argument or variable points to.
Array describeArray(const llvm::Value& value, const oclgrind::Kernel& kernel) {
  Array array;
  const llvm::DIType* type = nullptr;
  if (const auto* argument = llvm::dyn_cast<llvm::Argument>(&value)) {
    array.name = kernel.getArgumentName(argument->getArgNo()).str();
    array.shape = {1};
    if (const llvm::DISubprogram* function = kernel.getFunction()->getSubprogram())
      type = pointeeOf(function->getType()->getTypeArray()[argument->getArgNo() + 1]);
  } else {
    array.name = value.getName().rsplit('.').second.str();
    llvm::SmallVector<llvm::DIGlobalVariableExpression*, 1> variables;
    llvm::cast<llvm::GlobalVariable>(value).getDebugInfo(variables);
    if (!variables.empty()) {
      array.name = variables[0]->getVariable()->getName().str();
      type = variables[0]->getVariable()->getType();
    }
  }
  array.type = elementOf(type, array.shape);
  array.elementBytes = std::max<std::int64_t>(1, bytesOf(array.type));
  return array;
}

}  // namespace

void Observer::kernelBegin(const KernelInvocation* launch) {
  launch_ = launch;
  arrays_.clear();
}

void Observer::log(oclgrind::MessageType type, const char* message) {
  if (type != oclgrind::ERROR || exchange_.log.size() > kLongestLog || std::strstr(message, kEndedByUs))
    return;
  exchange_.log.append("\n").append(message).append("\n");
}

void Observer::findArrays(const WorkGroup& group) {
  const oclgrind::Kernel& kernel = *launch_->getKernel();
  for (auto entry = kernel.values_begin(); entry != kernel.values_end(); ++entry) {
    const auto& [value, contents] = *entry;
    if (!value->getType()->isPointerTy()) continue;
    const unsigned space = value->getType()->getPointerAddressSpace();
    const auto* argument = llvm::dyn_cast<llvm::Argument>(value);
    const llvm::StringRef typeName = argument ? kernel.getArgumentTypeName(argument->getArgNo()) : "";
    const bool isLocal = space == oclgrind::AddrSpaceLocal;
    if (space == oclgrind::AddrSpacePrivate || typeName == "sampler_t" || (!argument && !isLocal)) continue;

    Array array = describeArray(*value, kernel);
    array.space = isLocal ? MemorySpace::Local : MemorySpace::Global;
    array.address = isLocal ? group.getLocalMemoryAddress(value) : contents.getPointer();
    if (typeName.contains("image") && typeName.contains("d_t")) {
      array.address = reinterpret_cast<const oclgrind::Image*>(array.address)->address;
      array.type = nullptr;
    }
    const Memory& memory = isLocal ? *group.getLocalMemory() : *m_context->getGlobalMemory();
    if (!memory.isAddressValid(array.address)) continue;
    array.length = static_cast<std::int64_t>(memory.getBuffer(array.address)->size) / array.elementBytes;
    if (argument) array.shape.back() = std::max<std::int64_t>(1, array.length);
    arrays_.push_back(std::move(array));
  }
  // Oclgrind orders them by where they lie in the heap.
  std::ranges::sort(arrays_, {}, &Array::name);
  facts().arrays.assign(arrays_.begin(), arrays_.end());
}

Place Observer::placeOf(unsigned addressSpace, std::size_t address) const {
  constexpr std::int64_t kReach = std::int64_t{1} << 47;  // the bits above number the buffers
  if (addressSpace == oclgrind::AddrSpacePrivate) return {};
  const MemorySpace space =
      addressSpace == oclgrind::AddrSpaceLocal ? MemorySpace::Local : MemorySpace::Global;
  for (std::size_t i = 0; i < arrays_.size(); ++i) {
    const auto offset = static_cast<std::int64_t>(address - arrays_[i].address);
    if (arrays_[i].space == space && offset > -kReach && offset < kReach)
      return {static_cast<int>(i), offset};
  }
  return {};
}

void Observer::endLaunch() {
  throw oclgrind::FatalError(kEndedByUs, "", 0);
}

ItemId idOf(const oclgrind::Size3& id) {
  return {static_cast<std::int64_t>(id.x), static_cast<std::int64_t>(id.y), static_cast<std::int64_t>(id.z)};
}

std::size_t volumeOf(const oclgrind::Size3& size) {
  return size.x * size.y * size.z;
}

std::size_t localIndexOf(const WorkItem& item) {
  const oclgrind::Size3 id = item.getLocalID();
  const oclgrind::Size3 size = item.getWorkGroup()->getGroupSize();
  return id.x + size.x * (id.y + size.y * id.z);
}

int lineOf(const llvm::Instruction& instruction) {
  return instruction.getDebugLoc() ? static_cast<int>(instruction.getDebugLoc().getLine()) : 0;
}

int columnOf(const llvm::Instruction& instruction) {
  return instruction.getDebugLoc() ? static_cast<int>(instruction.getDebugLoc().getCol()) : 0;
}

}  // namespace ks::plugin
