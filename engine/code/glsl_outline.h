// What a GLSL shader takes from outside, and gives.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ks {

struct GlslVariable {
  std::string storage;  // "in", "out" or "uniform"
  std::string type;
  std::string name;
  int line = 0;
  bool hasDefault = false;
};

// The variables that are declared so outside any function.
std::vector<GlslVariable> outlineGlsl(std::string_view text);

}  // namespace ks
