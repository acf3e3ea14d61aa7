// Small string helpers. None depends on the locale.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ks {

std::string_view trim(std::string_view text);
std::string lowercase(std::string_view text);

// Keeps empty parts, so that splitting at '\n' keeps line numbers.
std::vector<std::string_view> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& parts, std::string_view separator);

bool isNameCharacter(char c);
bool isIdentifier(std::string_view text);

// The whole text as a finite number, or nothing.
std::optional<double> parseNumber(std::string_view text);
// Also takes whole numbers written as 1e6.
std::optional<std::int64_t> parseInteger(std::string_view text);

// UTF-8 with "\n" line ends and no byte-order mark, from UTF-8 or UTF-16 with any line ends.
std::string normalizeText(std::string_view bytes);

std::string utf8Of(char32_t character);

// "; did you mean 'pull'?", or "" if no candidate is close.
std::string suggestNearest(std::string_view word, const std::vector<std::string>& candidates);
// The same, but lists the candidates if none is close.
std::string suggestOrList(std::string_view word, const std::vector<std::string>& candidates);

// A user's text, cut to a length that suits a message.
std::string excerpt(std::string_view text);

// What a program printed, cut to a screenful and printable. A last line counts those that are left out.
std::string firstLinesOf(std::string_view output);

// With '?' for each control character and broken UTF-8 sequence, which XML cannot hold even escaped.
std::string printable(std::string_view text);
// For the text of an HTML element or of an attribute in quotes. It is printable too.
std::string escapedForHtml(std::string_view text);

// The word as a POSIX shell must see it.
std::string shellQuoted(std::string_view word);

// Text that is pasted from a web page or a PDF has no-break spaces, which look like spaces in a message too.
inline constexpr std::string_view kNoBreakSpace = "\xC2\xA0";
// Those between double quotes are kept.
std::string withPlainSpaces(std::string_view line);

// "1.5 GiB"
std::string formatBytes(double bytes);

template <typename Range>
std::vector<std::string> namesOf(const Range& items) {
  std::vector<std::string> names;
  names.reserve(std::size(items));
  for (const auto& item : items) names.emplace_back(item.name);
  return names;
}

// The item with that name, or null.
template <typename Range>
auto findNamed(Range& items, std::string_view name) -> decltype(&*std::begin(items)) {
  for (auto& item : items) {
    if (item.name == name) return &item;
  }
  return nullptr;
}

}  // namespace ks
