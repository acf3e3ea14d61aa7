// One line of a table of numbers, as programs and spreadsheets in any locale write it.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace ks {

// ';', '|', '\t', ',', or ' ' for any run of blanks.
char guessSeparator(std::string_view line);

// The cells, without their padding and quotes. Empty cells at the end are dropped.
std::vector<std::string_view> splitCells(std::string_view line, char separator);

// A finite number. Also takes a decimal comma, Fortran's 1D-3 and a typographic minus.
std::optional<double> parseCell(std::string_view cell);

}  // namespace ks
