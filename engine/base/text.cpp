#include "base/text.h"

#include <fmt/format.h>
#include <utf8cpp/utf8.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numeric>

namespace ks {
namespace {

std::size_t editDistance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t best = std::min({row[j] + 1, row[j - 1] + 1, diagonal + (letter != b[j - 1])});
      diagonal = row[j];
      row[j] = best;
    }
  }
  return row.back();
}

// `bytes` start with their byte-order mark.
std::string fromUtf16(std::string_view bytes) {
  const bool bigEndian = bytes[0] == '\xFE';
  std::u16string units;
  for (std::size_t at = 2; at + 1 < bytes.size(); at += 2)
    units += static_cast<char16_t>(static_cast<std::uint8_t>(bytes[at + !bigEndian]) << 8 |
                                   static_cast<std::uint8_t>(bytes[at + bigEndian]));
  std::string text;
  try {
    utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text));
  } catch (const utf8::exception&) {
    return std::string(bytes);  // it is no text after all, and its reader will say so
  }
  return text;
}

}  // namespace

std::string_view trim(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";
  const std::size_t first = text.find_first_not_of(kSpace);
  if (first == std::string_view::npos) return text.substr(text.size());
  return text.substr(first, text.find_last_not_of(kSpace) - first + 1);
}

std::string lowercase(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
  }
  return lower;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = 0; (end = text.find(separator)) != std::string_view::npos;) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  return fmt::format("{}", fmt::join(parts, separator));
}

bool isNameCharacter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

bool isIdentifier(std::string_view text) {
  return !text.empty() && (text[0] < '0' || text[0] > '9') && std::ranges::all_of(text, isNameCharacter);
}

std::optional<double> parseNumber(std::string_view text) {
  text = trim(text);
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || end != text.data() + text.size() || !std::isfinite(number)) return std::nullopt;
  return number;
}

std::optional<std::int64_t> parseInteger(std::string_view text) {
  const std::optional<double> number = parseNumber(text);
  if (!number || *number != std::floor(*number) || std::abs(*number) > 0x1p53) return std::nullopt;
  return static_cast<std::int64_t>(*number);
}

std::string normalizeText(std::string_view bytes) {
  const bool isUtf16 = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
  const std::string converted = isUtf16 ? fromUtf16(bytes) : "";
  if (isUtf16) bytes = converted;
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
  std::string text;
  text.reserve(bytes.size());
  char before = 0;
  for (const char c : bytes) {
    if (c != '\n' || before != '\r') text += c == '\r' ? '\n' : c;
    before = c;
  }
  return text;
}

std::string suggestNearest(std::string_view word, const std::vector<std::string>& candidates) {
  const std::string typed = lowercase(excerpt(word));
  const std::string* nearest = nullptr;
  std::size_t least = std::min(typed.size(), typed.size() / 3 + 2);
  for (const std::string& candidate : candidates) {
    const std::size_t distance = editDistance(typed, lowercase(excerpt(candidate)));
    if (distance < least) {
      least = distance;
      nearest = &candidate;
    }
  }
  return nearest ? fmt::format("; did you mean '{}'?", *nearest) : "";
}

std::string suggestOrList(std::string_view word, const std::vector<std::string>& candidates) {
  std::string suggestion = suggestNearest(word, candidates);
  if (!suggestion.empty() || candidates.empty()) return suggestion;
  return "; choose from " + join(candidates, ", ");
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t kLongest = 60;
  return text.size() <= kLongest ? std::string(text) : std::string(text.substr(0, kLongest)) + "...";
}

std::string utf8Of(char32_t character) {
  std::string text;
  utf8::unchecked::append(character, std::back_inserter(text));
  return text;
}

std::string firstLinesOf(std::string_view output) {
  constexpr std::size_t kLines = 24;
  constexpr std::size_t kColumns = 200;
  if (trim(output).empty()) return "";
  std::vector<std::string_view> lines = split(output, '\n');
  if (lines.back().empty()) lines.pop_back();
  std::string text;
  for (std::size_t i = 0; i < std::min(lines.size(), kLines); ++i) {
    if (lines[i].ends_with('\r')) lines[i].remove_suffix(1);
    text += printable(lines[i].substr(0, kColumns)) + (lines[i].size() > kColumns ? "...\n" : "\n");
  }
  return lines.size() > kLines ? text + fmt::format("... and {} more\n", lines.size() - kLines) : text;
}

std::string printable(std::string_view text) {
  std::string valid;
  // The spaces let a sequence that is cut short end like any other broken one.
  const std::string padded = std::string(text) + "   ";
  utf8::replace_invalid(padded.begin(), padded.end(), std::back_inserter(valid), '?');
  std::string clean;
  for (auto at = valid.begin(); at != valid.end() - 3;) {
    const std::uint32_t code = utf8::next(at, valid.end());
    const bool isKept = code == '\n' || code == '\t' || (code >= ' ' && code != 0xFFFE && code != 0xFFFF);
    utf8::append(isKept ? code : '?', std::back_inserter(clean));
  }
  return clean;
}

std::string withPlainSpaces(std::string_view line) {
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

std::string shellQuoted(std::string_view word) {
  const auto plain = [](char c) {
    return isNameCharacter(c) || std::string_view("-+=.,/:%").find(c) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, plain)) return std::string(word);
#ifdef _WIN32
  return fmt::format(R"("{}")", fmt::join(split(word, '"'), R"("")"));
#else
  return fmt::format("'{}'", fmt::join(split(word, '\''), R"('\'')"));
#endif
}

std::string escapedForHtml(std::string_view text) {
  std::string escaped;
  for (const char c : printable(text)) {
    if (c == '&' || c == '<' || c == '>' || c == '"')
      escaped += fmt::format("&#{};", static_cast<int>(c));
    else
      escaped += c;
  }
  return escaped;
}

std::string formatBytes(double bytes) {
  constexpr std::array kUnits{"B", "KiB", "MiB", "GiB", "TiB"};
  std::size_t unit = 0;
  for (; bytes >= 1024 && unit + 1 < kUnits.size(); ++unit) bytes /= 1024;
  return fmt::format("{:.{}f} {}", bytes, unit == 0 ? 0 : 1, kUnits[unit]);
}

}  // namespace ks
