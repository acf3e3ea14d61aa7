#include "formats/toml_file.h"

#include <cmath>
#include <sstream>

#include "base/text.h"

namespace ks {
namespace {

// toml++ recurses once for each part of a dotted key, with no limit but the stack.
void requireShallowKeys(std::string_view text, const std::string& file) {
  constexpr int kMostKeyParts = 64;
  int line = 1;
  int dots = 0;
  char closer = 0;  // of the string or comment that we are in
  bool escaped = false;
  for (const char c : text) {
    if (c == '\n') {
      ++line;
      dots = 0;
      closer = 0;
    } else if (closer != 0) {
      if (c == closer && !escaped) closer = 0;
    } else if (c == '"' || c == '\'' || c == '#') {
      closer = c == '#' ? '\n' : c;
    } else if (c == ',' || c == '=') {
      dots = 0;
    } else if (c == '.' && ++dots == kMostKeyParts) {
      reject({file, line}, "a dotted key has at most {} parts", kMostKeyParts);
    }
    escaped = closer == '"' && c == '\\' && !escaped;
  }
}

}  // namespace

toml::table parseToml(std::string_view text, const std::string& file) {
  const std::string normal = normalizeText(text);
  requireShallowKeys(normal, file);
  try {
    return toml::parse(normal);
  } catch (const toml::parse_error& error) {
    const toml::source_position at = error.source().begin;
    const bool atComma = error.description().find("','") != std::string_view::npos;
    const bool atNoBreakSpace = error.description().find("\\u00A0") != std::string_view::npos ||
                                error.description().find(kNoBreakSpace) != std::string_view::npos;
    reject({file, static_cast<int>(at.line), static_cast<int>(at.column)}, "this is not valid TOML: {}{}",
           error.description(),
           atComma          ? "; write decimals with a point, and lists in quotes or [brackets]"
           : atNoBreakSpace ? "; that is a no-break space, so type a plain one"
                            : "");
  }
}

Location locationOf(const toml::node& node, const std::string& file) {
  return {file, static_cast<int>(node.source().begin.line), static_cast<int>(node.source().begin.column)};
}

void requireVersion(const toml::table& table, int newest, std::string_view kind, const std::string& file) {
  // Asked for an integer, toml++ would cast a float that does not fit one.
  const auto version = table["version"].value<double>();
  if (table["version"].is_string())
    reject(locationOf(*table.get("version"), file), "the version must be a number, with no quotes");
  if (!version || *version < 1 || *version != std::floor(*version))
    reject({file}, "this is not a {0} file: a {0} file starts with 'version = {1}'", kind, newest);
  if (*version > newest) {
    reject(locationOf(*table.get("version"), file),
           "this {} file has version {}, and needs a later Kernelscope; this one reads up to {}", kind,
           *version, newest);
  }
}

std::string tomlQuoted(const std::string& text) {
  const toml::value<std::string> value(text);
  std::ostringstream quoted;
  quoted << toml::toml_formatter(value, toml::format_flags::allow_unicode_strings);
  return quoted.str();
}

}  // namespace ks
