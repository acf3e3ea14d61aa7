// Help for those who come to OpenCL C from GLSL.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "code/source_text.h"

namespace ks {

// What to write instead, to follow a compiler's message; or "".
std::string hintForGlslHabit(std::string_view message);

// A warning for each `(1, 0.5f, 0)` that lacks its type in front, and so is only its last number.
std::vector<Diagnostic> findCommaVectors(const SourceText& source);

}  // namespace ks
