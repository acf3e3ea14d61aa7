// What a program's own types are. A driver names an argument's type as it was written, and only its compiler
// knows what macros, attributes and padding have made of that. So a small kernel is added, which says.
#pragma once

#include <set>

#include "opencl/compute_context.h"

namespace ks {

struct ProgramSource {
  const SourceText& text;
  Macros macros;
  std::string language;
};

// A type of OpenCL's own. Unlike ElementType::parse, it has vectors of three lanes.
std::optional<ElementType> builtinType(std::string_view name);
// In memory, three lanes take the room of four.
ElementType asStored(ElementType type);

bool needsMeasuring(const KernelArgument& argument);

// A typedef comes back as what it stands for. Whatever is neither numbers nor a struct counts as bytes.
std::map<std::string, ElementType> measureTypes(ComputeContext& compute, const ProgramSource& code,
                                                const std::set<std::string>& names);

}  // namespace ks
