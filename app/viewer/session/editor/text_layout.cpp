#include "viewer/session/editor/text_layout.h"

#include <algorithm>

#include "code/tokenizer.h"

namespace ks {

TextLayout::TextLayout(std::string_view text, int width) : text_(text) {
  bool inComment = false;
  int number = 0;
  for (std::size_t start = 0; start <= text.size();) {
    const std::string_view line = text.substr(start, text.find('\n', start) - start);
    addLine({start, start + line.size(), start, ++number, 0, inComment}, width);
    if (line.find(inComment ? "*/" : "/*") != std::string_view::npos) tokenizeLine(line, inComment);
    start += line.size() + 1;
  }
}

void TextLayout::addLine(TextRow row, int width) {
  const std::size_t end = row.end;
  if (width == 0 || (end - row.start) * 4 <= static_cast<std::size_t>(width)) {
    widest_ = std::max(widest_, static_cast<int>(end - row.start));
    return rows_.push_back(row);
  }
  const std::size_t code = std::min(text_.find_first_not_of(" \t", row.start), end);
  const int indent = std::min(columnIn(row, code) + 4, width / 2);
  std::size_t afterSpace = 0;
  int column = 0;
  for (std::size_t at = row.start; at < end; ++at) {
    column = nextColumn(column, text_[at]);
    if (column > width && at > row.start && startsCharacter(text_[at])) {
      row.end = afterSpace > std::max(row.start, code) ? afterSpace : at;
      rows_.push_back(row);
      row.start = row.end;
      row.indent = indent;
      column = columnIn(row, at + 1);
    }
    if (text_[at] == ' ') afterSpace = at + 1;
  }
  row.end = end;
  rows_.push_back(row);
}

std::size_t TextLayout::rowOf(std::size_t place) const {
  return std::ranges::upper_bound(rows_, place, {}, &TextRow::start) - rows_.begin() - 1;
}

int TextLayout::columnIn(const TextRow& row, std::size_t place) const {
  int column = row.indent;
  for (std::size_t at = row.start; at < place; ++at) column = nextColumn(column, text_[at]);
  return column;
}

std::size_t TextLayout::placeAt(std::ptrdiff_t row, double column) const {
  if (row < 0 || row >= std::ssize(rows_)) return row < 0 ? 0 : text_.size();
  const TextRow& found = rows_[row];
  // The end of a row that goes on is the start of the next.
  const bool goesOn = row + 1 < std::ssize(rows_) && rows_[row + 1].line == found.line;
  std::size_t last = found.start;
  int here = found.indent;
  for (std::size_t at = found.start; at < found.end; ++at) {
    const int next = nextColumn(here, text_[at]);
    if (startsCharacter(text_[at])) last = at;
    if (startsCharacter(text_[at]) && column < (here + next) / 2.0) return at;
    here = next;
  }
  return goesOn ? last : found.end;
}

}  // namespace ks
