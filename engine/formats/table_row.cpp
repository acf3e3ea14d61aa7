#include "formats/table_row.h"

#include <kernelscope/diagnostic.h>

#include <algorithm>

#include "base/text.h"

namespace ks {
namespace {

std::string_view bareCell(std::string_view cell) {
  cell = trim(cell);
  const bool quoted = cell.size() >= 2 && cell[0] == cell.back() && (cell[0] == '"' || cell[0] == '\'');
  return quoted ? trim(cell.substr(1, cell.size() - 2)) : cell;
}

// Up to the first `end` outside quotes, or nothing if a quote stays open. Only the start of a cell opens one,
// so 12" is plain text.
std::optional<std::size_t> lengthUpTo(char end, std::string_view text) {
  constexpr std::string_view kBeforeQuote = ",;|\t \"";
  bool quoted = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '"')
      quoted = !quoted && (i == 0 || kBeforeQuote.find(text[i - 1]) != std::string_view::npos);
    if (quoted || (text[i] != end && (end != ' ' || text[i] != '\t'))) continue;
    const bool unitFollows = end == ' ' && i > 0 && text.substr(i + 1, 1).find_first_of("([") == 0;
    if (!unitFollows) return i;
    i = std::min(text.find_first_of(")]", i), text.size());
  }
  return quoted ? std::nullopt : std::optional(text.size());
}

}  // namespace

std::vector<TableRow> splitRows(std::string_view text, const std::string& file) {
  constexpr std::size_t kLongestRow = 1 << 16;
  constexpr int kMostLines = 1 << 24;
  constexpr std::string_view kCommentMarks = "#%!/";
  std::vector<TableRow> rows;
  for (int line = 1; !text.empty(); ++line) {
    std::string_view row = text.substr(0, text.find('\n'));
    const bool marked = trim(row).find_first_of(kCommentMarks) == 0;
    // A comment may follow the seven cells of a body. Sooner, the mark belongs to a name such as "Comet #2".
    const std::size_t mark = std::min({row.find(" #"), row.find("\t#"), row.find(" //")});
    const bool commented = mark < row.size() && TableRow{row.substr(0, mark)}.cells().size() >= 7;
    const auto length = marked || commented ? row.size() : lengthUpTo('\n', text);
    if (!length) reject({file, line}, "a quote on this line is never closed");
    if (*length > kLongestRow) reject({file, line}, "a line has at most {} characters", kLongestRow);
    if (line > kMostLines) reject({file, line}, "a table has at most {} lines", kMostLines);
    row = marked ? trim(row) : text.substr(0, commented ? mark : *length);
    if (marked) row.remove_prefix(std::min(row.size(), row.find_first_not_of(kCommentMarks)));
    text.remove_prefix(std::min(text.size(), *length + 1));
    if (row.find_first_not_of(",;|\t \"-=\x1A") != std::string_view::npos)
      rows.push_back({row, line, marked});
    line += static_cast<int>(std::ranges::count(row, '\n'));
  }
  return rows;
}

Cells TableRow::cells() const {
  return splitCells(text, separatorOf(text));
}

char separatorOf(std::string_view line) {
  // Where blanks part numbers, commas may be decimal commas, and tabs may only line the columns up.
  const bool spaced = holdNumbers(splitCells(line, ' '));
  for (const char separator : {';', '|', ','}) {
    const Cells cells = splitCells(line, separator);
    if (cells.size() > 2 && (!spaced || holdNumbers(cells))) return separator;
  }
  const Cells tabbed = splitCells(line, '\t');
  return !spaced && tabbed.size() > 2 && std::ranges::count(tabbed, "") == 0 ? '\t' : ' ';
}

Cells splitCells(std::string_view line, char separator) {
  Cells cells;
  for (std::size_t length = 0; !line.empty(); line.remove_prefix(std::min(length + 1, line.size()))) {
    length = lengthUpTo(separator, line).value_or(line.size());
    if (separator != ' ' || length > 0) cells.push_back(bareCell(line.substr(0, length)));
  }
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  return cells;
}

bool holdNumbers(const Cells& cells) {
  const std::size_t numbers = std::ranges::count_if(cells, [](std::string_view cell) {
    return parseCell(cell) || lowercase(cell).ends_with("nan") || lowercase(cell).ends_with("inf");
  });
  return numbers >= 4 || 2 * numbers > cells.size();
}

std::optional<double> parseCell(std::string_view cell) {
  if (const auto plain = parseNumber(cell)) return plain;
  constexpr std::string_view kMinus = "\xE2\x88\x92";
  std::string text = lowercase(cell);
  for (std::size_t at = 0; (at = text.find(kMinus)) != std::string::npos;)
    text.replace(at, kMinus.size(), "-");
  std::ranges::replace(text, ',', '.');
  std::ranges::replace(text, 'd', 'e');
  return parseNumber(text);
}

}  // namespace ks
