// Puts Oclgrind's report into plain words, at the lines that the user wrote.
#pragma once

#include <kernelscope/check.h>
#include <kernelscope/host_array.h>

#include <functional>
#include <map>
#include <string_view>

#include "check/oclgrind/exchange.h"
#include "code/source_text.h"
#include "scene/scene_spec.h"

namespace ks {

struct BufferInMemory {
  std::string name;
  ElementType type;
  Shape shape;
};

// Whether a kernel of this name is in `source`, and not one of the engine's.
using KernelFilter = std::function<bool(std::string_view)>;

KernelFilter ownKernelsOf(const SceneSpec& spec);

// What the log does not say.
struct LogContext {
  std::map<std::uint64_t, BufferInMemory> buffers;  // by their addresses
  std::map<std::string, KernelFacts> kernels;       // from our plugin
  KernelFilter isOurs;
  bool countsSameValues = false;
  bool fencesAreAtFault = false;  // with both fences on every barrier, there is no race
};

// One finding for each fault in the code, however many work-items met it.
std::vector<Finding> readOclgrindLog(std::string_view log, const SourceText& source,
                                     const LogContext& context);

}  // namespace ks
