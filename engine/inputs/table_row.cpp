#include "inputs/table_row.h"

#include <algorithm>
#include <string>

#include "base/spaces.h"
#include "base/text.h"

namespace ks {
namespace {

std::string_view bareCell(std::string_view cell) {
  cell = trim(cell);
  if (cell.size() >= 2 && cell.front() == cell.back() && (cell.front() == '"' || cell.front() == '\''))
    cell = trim(cell.substr(1, cell.size() - 2));
  while (cell.starts_with(kNoBreakSpace)) cell.remove_prefix(kNoBreakSpace.size());
  while (cell.ends_with(kNoBreakSpace)) cell.remove_suffix(kNoBreakSpace.size());
  return cell;
}

}  // namespace

char guessSeparator(std::string_view line) {
  const auto cellsWith = [&](char separator) { return splitCells(line, separator).size(); };
  for (const char separator : {';', '|'}) {
    if (cellsWith(separator) > 2) return separator;
  }
  // Commas between digits may be decimal commas, in a line that blanks divide.
  const std::vector<std::string_view> words = splitCells(line, ' ');
  const auto numbers = std::ranges::count_if(
      words, [](std::string_view word) { return !word.ends_with(',') && parseCell(word); });
  if (cellsWith(',') > 2 && (numbers < 3 || 2 * numbers <= std::ssize(words))) return ',';
  // Tabs that only line columns up count as blanks.
  const std::vector<std::string_view> tabbed = splitCells(line, '\t');
  const bool namesHaveSpaces = numbers == 0 && tabbed.size() > 2 && std::ranges::count(tabbed, "") == 0;
  return namesHaveSpaces ? '\t' : ' ';
}

std::vector<std::string_view> splitCells(std::string_view line, char separator) {
  std::vector<std::string_view> cells;
  std::size_t start = 0;
  bool quoted = false;
  for (std::size_t i = 0; i <= line.size(); ++i) {
    if (i < line.size()) {
      if (line[i] == '"') quoted = !quoted;
      if (quoted || (line[i] != separator && (separator != ' ' || line[i] != '\t'))) continue;
    }
    if (separator != ' ' || i > start) cells.push_back(bareCell(line.substr(start, i - start)));
    start = i + 1;
  }
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  return cells;
}

std::optional<double> parseCell(std::string_view cell) {
  if (const auto plain = parseNumber(cell)) return plain;
  constexpr std::string_view kMinus = "\xE2\x88\x92";
  constexpr std::size_t kLongestNumber = 400;
  if (cell.size() > kLongestNumber) return std::nullopt;
  std::string text = lowercase(cell);
  for (std::size_t at = 0; (at = text.find(kMinus)) != std::string::npos;)
    text.replace(at, kMinus.size(), "-");
  std::ranges::replace(text, ',', '.');
  std::ranges::replace(text, 'd', 'e');
  return parseNumber(text);
}

}  // namespace ks
