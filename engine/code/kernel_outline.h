// The kernels that OpenCL C text defines, found without a compiler, since a filter chain must be recognised
// before there is a device. See compiled_tokens.h for what that misses.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace ks {

struct OutlinedArgument {
  std::string name;
  std::vector<std::string> words;  // its qualifiers and type
};

struct OutlinedKernel {
  std::string name;
  int line = 0;
  std::vector<OutlinedArgument> arguments;
};

// In the order of their definitions, each name once.
std::vector<OutlinedKernel> outlineKernels(std::string_view text);

// The kernels that surely cannot tell how large their work-group is: nothing that they might call or expand
// names a local or group index, local memory or a barrier.
std::set<std::string> groupBlindKernels(std::string_view text);

}  // namespace ks
