// Which lanes of its warp were with a traced work-item at each step, and which of them took a branch.
#pragma once

#include "lockstep.h"

namespace ks::plugin {

// The stretch of the work-item's path that a step lies in.
struct StepSpan {
  std::size_t first = 0;
  std::optional<std::size_t> branch;  // the last block that ended, within the step, in a choice
};

// As the second half of `a && b` does.
bool continuesCondition(const llvm::BasicBlock* block);

// Sets `active` and `taken` in each of the trace's steps. `paths` are the warp's.
void markLanes(Trace& trace, const std::vector<StepSpan>& spans, std::span<const Path> paths);

}  // namespace ks::plugin
