// Text that is pasted from a web page or a PDF has no-break spaces, which look like spaces in a message too.
#pragma once

#include <string>
#include <string_view>

namespace ks {

inline constexpr std::string_view kNoBreakSpace = "\xC2\xA0";

// Those between double quotes are kept.
inline std::string withPlainSpaces(std::string_view line) {
  std::string plain;
  bool quoted = false;
  while (!line.empty()) {
    if (line[0] == '"') quoted = !quoted;
    const bool replaced = !quoted && line.starts_with(kNoBreakSpace);
    plain += replaced ? ' ' : line[0];
    line.remove_prefix(replaced ? kNoBreakSpace.size() : 1);
  }
  return plain;
}

}  // namespace ks
