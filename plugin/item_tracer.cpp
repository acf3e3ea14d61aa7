#include "item_tracer.h"

#include "debug_types.h"

namespace ks::plugin {
namespace {

// After this many, a search gives up, and so does the warp of a trace that has been cut.
constexpr std::uint64_t kMostInstructionsFollowed = 20'000'000;
constexpr std::size_t kMostAccessesOfStep = 32;
constexpr std::size_t kMostLocalChanges = 1'000'000;

}  // namespace

void ItemTracer::kernelBegin(const KernelInvocation* launch) {
  Observer::kernelBegin(launch);
  if (exchange_.order)
    run_.emplace(Run{Listing(*launch->getKernel()->getFunction()),
                     Variables(std::bind_front(&ItemTracer::namePointer, this))});
}

void ItemTracer::kernelEnd(const KernelInvocation* /*launch*/) {
  if (run_) endStep();
  run_.reset();
}

void ItemTracer::workGroupBegin(const WorkGroup* group) {
  if (arrays_.empty()) findArrays(*group);
  if (!run_ || std::exchange(run_->hasBegun, true)) return;
  if (exchange_.trace.item) endLaunch();
  oclgrind::Size3 wanted;
  bool isInside = true;
  for (unsigned d = 0; d < 3; ++d) {
    wanted[d] = exchange_.order->item[d] - launch_->getGlobalOffset()[d];
    isInside &= wanted[d] < launch_->getGlobalSize()[d];
  }
  // The call that Oclgrind's own debugger makes.
  if (isInside) const_cast<KernelInvocation*>(launch_)->switchWorkItem(wanted);
  if (exchange_.order->searches) return;
  if (!isInside) endLaunch();
  chooseWarp(*const_cast<WorkGroup*>(launch_->getCurrentWorkGroup()));
}

void ItemTracer::chooseWarp(WorkGroup& group) {
  const std::size_t lanes = exchange_.lanes;
  const std::size_t items = volumeOf(group.getGroupSize());
  run_->item = launch_->getCurrentWorkItem();
  const std::size_t own = localIndexOf(*run_->item);
  run_->firstOfWarp = own / lanes * lanes;
  run_->paths.resize(std::min(lanes, items - run_->firstOfWarp));
  exchange_.trace = {
      .item = exchange_.order->item, .lane = static_cast<int>(own % lanes), .arrays = facts().arrays};
  for (std::size_t i = 0; i < items && !run_->listing.hasBarrier(); ++i) {
    if (i / lanes != own / lanes) group.notifyFinished(group.getWorkItem({i, group.getGroupSize()}));
  }
}

void ItemTracer::workGroupComplete(const WorkGroup* /*group*/) {
  if (!run_ || !run_->item) return;
  endStep();
  markLanes(exchange_.trace, run_->spans, run_->paths);
  endLaunch();
}

void ItemTracer::instructionExecuted(const WorkItem* item, const llvm::Instruction* instruction,
                                     const oclgrind::TypedValue& result) {
  if (!run_) return;
  const Trace& trace = exchange_.trace;
  const bool isTired = ++run_->simulated > kMostInstructionsFollowed;
  if (exchange_.order->searches) {
    if (isTired || trace.item) endLaunch();
    return;
  }
  if (isTired && trace.isCut) endLaunch();
  if (instruction == &instruction->getParent()->front()) {
    if (const std::size_t lane = localIndexOf(*item) - run_->firstOfWarp; lane < run_->paths.size())
      run_->paths[lane].push_back(&run_->listing.blockAt(instruction->getParent()));
  }
  if (item == run_->item && !trace.isCut) follow(*instruction, result);
}

void ItemTracer::follow(const llvm::Instruction& instruction, const oclgrind::TypedValue& result) {
  Variables& variables = run_->variables;
  if (&instruction == &instruction.getParent()->front())
    run_->openBlocks.back() = run_->paths[exchange_.trace.lane].size() - 1;
  if (const auto* declaration = llvm::dyn_cast<llvm::DbgDeclareInst>(&instruction))
    return variables.declare(*run_->item, *declaration);
  if (llvm::isa<llvm::AllocaInst>(instruction))
    return variables.noteAllocation(*run_->item, result.getPointer());
  if (lineOf(instruction) > 0) continueStep(instruction);
  if (exchange_.trace.isCut) return;

  for (const TracedAccess& access : std::exchange(run_->pending, {})) {
    if (!run_->lastOfStep) break;
    TraceStep& step = exchange_.trace.steps.back();
    if (step.accesses.size() < kMostAccessesOfStep) step.accesses.push_back(withValue(access));
    if (access.kind != AccessKind::Read && arrays_[access.array].space == MemorySpace::Local)
      step.localChanges.push_back(withValue(access));
  }
  const llvm::Function* callee = calleeOf(instruction);
  const bool calls = callee && !callee->isDeclaration();
  const bool returns = llvm::isa<llvm::ReturnInst>(instruction);
  if (calls || returns) endStep();
  if (calls) {
    variables.enterFunction();
    run_->openBlocks.push_back(0);
  }
  if (returns) {
    variables.leaveFunction();
    run_->openBlocks.pop_back();
  }
  variables.refresh(*run_->item);
}

// A step ends with its line, or when a loop within the line goes round.
void ItemTracer::continueStep(const llvm::Instruction& instruction) {
  Trace& trace = exchange_.trace;
  const llvm::BasicBlock* block = instruction.getParent();
  const llvm::Instruction* last = run_->lastOfStep;
  const bool goesRound = last && last->isTerminator() && run_->blocksOfStep.contains(block);

  if (!last || goesRound || lineOf(instruction) != lineOf(*last)) {
    endStep();
    trace.isCut = trace.steps.size() == kMostSteps || run_->localChanges > kMostLocalChanges;
    if (trace.isCut) return;
    trace.steps.push_back({lineOf(instruction)});
    run_->spans.push_back({run_->openBlocks.back()});
  }
  run_->blocksOfStep.insert(block);
  run_->lastOfStep = &instruction;
  if (instruction.isTerminator() && instruction.getNumSuccessors() > 1 && !continuesCondition(block))
    run_->spans.back().branch = run_->openBlocks.back();
}

void ItemTracer::endStep() {
  if (const llvm::Instruction* last = std::exchange(run_->lastOfStep, nullptr))
    exchange_.trace.steps.back().values = run_->variables.visibleAt(*last);
  run_->blocksOfStep.clear();
}

// Between barriers, what the others write depends on who runs first. So it is shown when it can be relied on.
void ItemTracer::workGroupBarrier(const WorkGroup* /*group*/, std::uint32_t /*fences*/) {
  if (!run_ || !run_->lastOfStep) return;
  run_->localChanges += run_->localSinceBarrier.size();
  for (const auto& [array, index] : std::exchange(run_->localSinceBarrier, {}))
    exchange_.trace.steps.back().localChanges.push_back(withValue({AccessKind::Write, array, index}));
}

void ItemTracer::noteAccess(const Memory& memory, const WorkItem* item, std::size_t address, std::size_t size,
                            AccessKind kind) {
  if (!run_) return;
  const bool writes = kind != AccessKind::Read;
  const bool isTraced = item && item == run_->item;
  if (memory.getAddressSpace() == oclgrind::AddrSpacePrivate) {
    if (isTraced && writes && !exchange_.trace.isCut) run_->variables.noteStore(*item, address);
    return;
  }
  const Place place = placeOf(memory.getAddressSpace(), address);
  if (place.array < 0) return;
  const Array& array = arrays_[place.array];
  const TraceOrder& order = *exchange_.order;
  const auto end = place.offset + static_cast<std::int64_t>(size);
  const auto target = std::ranges::find(arrays_, order.argument, &Array::name);
  if (writes && item && target != arrays_.end() && target->address == array.address &&
      target->space == array.space && place.offset < order.offset + order.bytes && end > order.offset) {
    if (order.searches) exchange_.trace.item = idOf(item->getGlobalID());
    exchange_.trace.wroteElement |= isTraced;
  }
  if (order.searches || !array.type || exchange_.trace.isCut) return;
  const std::int64_t first =
      place.offset >= 0 ? place.offset / array.elementBytes : -1 - (-1 - place.offset) / array.elementBytes;
  for (std::int64_t index = first; index * array.elementBytes < end; ++index) {
    if (isTraced) run_->pending.push_back({kind, place.array, index});
    if (writes && array.space == MemorySpace::Local) run_->localSinceBarrier.emplace(place.array, index);
  }
}

TracedAccess ItemTracer::withValue(TracedAccess access) const {
  const Array& array = arrays_[access.array];
  const Memory& memory = array.space == MemorySpace::Local ? *run_->item->getWorkGroup()->getLocalMemory()
                                                           : *m_context->getGlobalMemory();
  access.value = access.index < 0 || access.index >= array.length
                     ? "\"out of bounds\""
                     : formatValue(array.type, static_cast<const unsigned char*>(memory.getPointer(
                                                   array.address + access.index * array.elementBytes)));
  return access;
}

std::string ItemTracer::namePointer(const std::string& variable, unsigned space, std::size_t address) const {
  const Place place = placeOf(space, address);
  if (place.array < 0) return "";
  const Array& array = arrays_[place.array];
  return array.name == variable && place.offset == 0
             ? ""
             : "\"&" + array.element(place.offset / array.elementBytes) + '"';
}

void ItemTracer::memoryLoad(const Memory* memory, const WorkItem* item, std::size_t address,
                            std::size_t size) {
  noteAccess(*memory, item, address, size, AccessKind::Read);
}

void ItemTracer::memoryStore(const Memory* memory, const WorkItem* item, std::size_t address,
                             std::size_t size, const std::uint8_t* /*data*/) {
  noteAccess(*memory, item, address, size, AccessKind::Write);
}

void ItemTracer::memoryAtomicLoad(const Memory* memory, const WorkItem* item,
                                  oclgrind::AtomicOp /*operation*/, std::size_t address, std::size_t size) {
  noteAccess(*memory, item, address, size, AccessKind::Atomic);
}

void ItemTracer::memoryStore(const Memory* memory, const WorkGroup* /*group*/, std::size_t address,
                             std::size_t size, const std::uint8_t* /*data*/) {
  noteAccess(*memory, nullptr, address, size, AccessKind::Write);
}

}  // namespace ks::plugin
