// What a GLSL shader takes from outside.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ks {

struct GlslInput {
  bool isUniform = false;  // or else `in`
  std::string type;
  std::string name;
  int line = 0;
  bool hasDefault = false;
};

// The variables that are declared `in` or `uniform` outside any function.
std::vector<GlslInput> outlineGlsl(std::string_view text);

}  // namespace ks
