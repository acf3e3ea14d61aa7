// Puts Oclgrind's report into plain words, at the lines that the user wrote.
#pragma once

#include <kernelscope/check.h>
#include <kernelscope/host_array.h>

#include <functional>
#include <map>
#include <string_view>

#include "code/source_text.h"

namespace ks {

struct BufferInMemory {
  std::string name;
  ElementType type;
  Shape shape;
};

// Whether a kernel of this name is in `source`, and not one of the engine's.
using KernelFilter = std::function<bool(std::string_view)>;

// One finding for each fault in the code, however many work-items met it. `buffers` are by their addresses.
std::vector<Finding> readOclgrindLog(std::string_view log, const SourceText& source,
                                     const std::map<std::uint64_t, BufferInMemory>& buffers = {},
                                     const KernelFilter& isOurs = {});

}  // namespace ks
