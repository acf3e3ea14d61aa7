#include "memory_watcher.h"

namespace ks::plugin {
namespace {

constexpr std::size_t kMostUnwrittenReads = 10;

struct Shadow {
  std::vector<bool> isWritten;            // byte by byte
  const llvm::Value* variable = nullptr;  // if it is private
};

// Of the work-group that this thread is running, by memory and buffer.
thread_local std::map<std::pair<const Memory*, std::size_t>, Shadow> shadows;

// The bytes from `address` on, if they are watched and there are as many.
std::pair<Shadow*, std::size_t> shadowOf(const Memory& memory, std::size_t address, std::size_t size) {
  const auto found = shadows.find({&memory, memory.extractBuffer(address)});
  const std::size_t offset = memory.extractOffset(address);
  if (found == shadows.end() || offset + size > found->second.isWritten.size()) return {};
  return {&found->second, offset};
}

// A vector or a struct is often copied whole while a part of it is yet to be set.
bool holdsOnlyScalars(const llvm::Type* type) {
  return type->isArrayTy() ? holdsOnlyScalars(type->getArrayElementType())
                           : type->isIntegerTy() || type->isFloatingPointTy();
}

bool usesLane(const llvm::LoadInst& load, int lane) {
  return llvm::any_of(load.users(), [&](const llvm::User* user) {
    if (const auto* shuffle = llvm::dyn_cast<llvm::ShuffleVectorInst>(user))
      return shuffle->getOperand(0) == &load && llvm::is_contained(shuffle->getShuffleMask(), lane);
    if (!llvm::isa<llvm::ExtractElementInst>(user)) return !llvm::isa<llvm::InsertElementInst>(user);
    const auto* index = llvm::dyn_cast<llvm::ConstantInt>(user->getOperand(1));
    return index && index->equalsInt(lane);
  });
}

// Of a vector, each lane that is used must have been written. A struct has padding, so any byte will do.
bool readsUnwritten(const llvm::Instruction& instruction, const Shadow& shadow, std::size_t offset,
                    std::size_t size) {
  const auto* load = llvm::dyn_cast<llvm::LoadInst>(&instruction);
  const auto* vector = load ? llvm::dyn_cast<llvm::FixedVectorType>(load->getType()) : nullptr;
  for (int lane = 0; vector && lane < static_cast<int>(vector->getNumElements()); ++lane) {
    if (!shadow.isWritten[offset + lane * vector->getScalarSizeInBits() / 8] && usesLane(*load, lane))
      return true;
  }
  const auto first = shadow.isWritten.begin() + static_cast<std::ptrdiff_t>(offset);
  return std::count(first, first + static_cast<std::ptrdiff_t>(size), true) == 0;
}

}  // namespace

bool MemoryWatcher::watches(const Memory& memory) const {
  return memory.getAddressSpace() == oclgrind::AddrSpaceLocal ||
         (memory.getAddressSpace() == oclgrind::AddrSpacePrivate &&
          exchange_.task == Exchange::Task::WatchLocalAndPrivate);
}

void MemoryWatcher::workGroupBegin(const WorkGroup* group) {
  const std::lock_guard lock(mutex_);
  if (arrays_.empty()) findArrays(*group);
  shadows.clear();
  const Memory* local = group->getLocalMemory();
  for (const Array& array : arrays_) {
    if (array.space != MemorySpace::Local) continue;
    const Memory::Buffer& buffer = *local->getBuffer(array.address);
    shadows[{local, local->extractBuffer(array.address)}].isWritten.resize(buffer.size);
    std::fill_n(buffer.data, buffer.size, exchange_.localFill);
  }
}

void MemoryWatcher::workGroupBarrier(const WorkGroup* group, std::uint32_t fences) {
  const std::lock_guard lock(mutex_);
  if (const llvm::Instruction* barrier = group->getCurrentBarrier())
    facts().fences[lineOf(*barrier)] = fences;
}

void MemoryWatcher::instructionExecuted(const WorkItem* item, const llvm::Instruction* instruction,
                                        const oclgrind::TypedValue& result) {
  const auto* allocation = llvm::dyn_cast<llvm::AllocaInst>(instruction);
  if (!allocation || !watches(*item->getPrivateMemory())) return;
  const Memory* memory = item->getPrivateMemory();
  const std::size_t bytes =
      holdsOnlyScalars(allocation->getAllocatedType()) ? memory->getBuffer(result.getPointer())->size : 0;
  shadows[{memory, memory->extractBuffer(result.getPointer())}] = {std::vector<bool>(bytes), allocation};
}

void MemoryWatcher::memoryLoad(const Memory* memory, const WorkItem* item, std::size_t address,
                               std::size_t size) {
  if (!watches(*memory)) return;
  const auto [shadow, offset] = shadowOf(*memory, address, size);
  const llvm::Instruction& instruction = *item->getCurrentInstruction();
  if (!shadow || !readsUnwritten(instruction, *shadow, offset, size)) return;

  UnwrittenRead read{lineOf(instruction), columnOf(instruction), "", !shadow->variable,
                     idOf(item->getGlobalID())};
  if (const Place place = placeOf(memory->getAddressSpace(), address); place.array >= 0) {
    read.element = arrays_[place.array].element(place.offset / arrays_[place.array].elementBytes);
  } else {
    // A struct that is passed by value may have the buffer that a variable of an earlier call had.
    const llvm::Value* pointer = llvm::getLoadStorePointerOperand(&instruction);
    const auto* step = llvm::dyn_cast_or_null<llvm::GetElementPtrInst>(pointer);
    while (step) step = llvm::dyn_cast<llvm::GetElementPtrInst>(pointer = step->getPointerOperand());
    if (pointer != shadow->variable) return;
    read.element = pointer->getName().str();
  }
  const std::lock_guard lock(mutex_);
  std::vector<UnwrittenRead>& reads = facts().unwrittenReads;
  const auto known = std::ranges::find(reads, read.line, &UnwrittenRead::line);
  if (known == reads.end() && reads.size() < kMostUnwrittenReads)
    reads.push_back(read);
  else if (known != reads.end() && read.item < known->item)
    *known = read;  // whichever thread comes first
}

void MemoryWatcher::memoryAtomicLoad(const Memory* memory, const WorkItem* item, oclgrind::AtomicOp operation,
                                     std::size_t address, std::size_t size) {
  if (operation != oclgrind::AtomicXchg) memoryLoad(memory, item, address, size);
  noteWritten(*memory, address, size);
}

void MemoryWatcher::noteWritten(const Memory& memory, std::size_t address, std::size_t size) const {
  if (!watches(memory)) return;
  if (const auto [shadow, offset] = shadowOf(memory, address, size); shadow)
    std::fill_n(shadow->isWritten.begin() + static_cast<std::ptrdiff_t>(offset), size, true);
}

void MemoryWatcher::memoryStore(const Memory* memory, const WorkItem* /*item*/, std::size_t address,
                                std::size_t size, const std::uint8_t* /*data*/) {
  noteWritten(*memory, address, size);
}

void MemoryWatcher::memoryStore(const Memory* memory, const WorkGroup* /*group*/, std::size_t address,
                                std::size_t size, const std::uint8_t* /*data*/) {
  noteWritten(*memory, address, size);
}

}  // namespace ks::plugin
