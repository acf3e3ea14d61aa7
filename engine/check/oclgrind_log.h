// Puts Oclgrind's report into plain words, at the lines that the user wrote.
#pragma once

#include <map>
#include <string_view>

#include "check/verdict.h"
#include "scene/element_type.h"
#include "scene/source_text.h"

namespace ks {

struct BufferInMemory {
  std::string name;
  ElementType type;
  Shape shape;
};

// One finding for each fault in the code, however many work-items met it. `buffers` are by their addresses.
std::vector<Finding> readOclgrindLog(std::string_view log, const SourceText& source,
                                     const std::map<std::uint64_t, BufferInMemory>& buffers = {});

}  // namespace ks
