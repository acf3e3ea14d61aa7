// A filter chain is a file with no declarations whose kernels each take one image to read and one to write.
// They run in order over the parameter `picture`. This writes the declarations that such a file leaves out.
#pragma once

#include <optional>
#include <vector>

#include "code/source_text.h"
#include "scene/scene_spec.h"

namespace ks {

struct FilterChain {
  SceneSpec spec;
  std::vector<SourceFile> preludes;  // the kernels that show the result
};

// Nothing if `source` has declarations, or if none of its kernels takes an image.
// Refuses a file in which only some kernels are filters.
std::optional<FilterChain> asFilterChain(const SourceText& source);

}  // namespace ks
