// The rows of a table of numbers, as programs and spreadsheets in any locale write them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ks {

using Cells = std::vector<std::string_view>;

struct TableRow {
  std::string_view text;  // more than a line, if a quoted cell holds line breaks
  int line = 0;
  bool marked = false;  // it began like a comment; `text` is what followed the mark

  // By the separator that this row alone suggests.
  Cells cells() const;
};

// All but those that are empty or only rules, less the comments at their ends. `file` is for messages.
std::vector<TableRow> splitRows(std::string_view text, const std::string& file);

// ';', '|', '\t', ',', or ' ' for any run of blanks.
char separatorOf(std::string_view line);

// The cells, without their padding and quotes. Empty cells at the end are dropped. Blanks do not part
// "x (km)".
Cells splitCells(std::string_view line, char separator);

// Whether they look like data, however faulty, and not like a title or a header.
bool holdNumbers(const Cells& cells);

// A finite number. Also takes a decimal comma, Fortran's 1D-3 and a typographic minus.
std::optional<double> parseCell(std::string_view cell);

}  // namespace ks
