// Cuts OpenCL C into stretches of one colour.
#pragma once

#include <string_view>
#include <vector>

namespace ks {

enum class Style { Plain, Keyword, Type, Function, Number, String, Comment, Directive, Declaration };

struct Stretch {
  std::string_view text;
  Style style = Style::Plain;
};

// The stretches add up to the whole line. `inComment` carries a /* comment */ from line to line.
std::vector<Stretch> colorLine(std::string_view line, bool& inComment);

}  // namespace ks
