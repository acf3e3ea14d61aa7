// Cuts text into the rows of a fixed-width font, wrapped if need be. A place is an index of a byte.
#pragma once

#include <string_view>
#include <vector>

namespace ks {

struct TextRow {
  std::size_t start = 0;
  std::size_t end = 0;  // before the line end
  std::size_t lineStart = 0;
  int line = 0;                  // from 1
  int indent = 0;                // in columns, of a row that goes on from the one above
  bool startsInComment = false;  // its line does
};

class TextLayout {
 public:
  // `text` must outlive this, unchanged. With no `width`, in columns, nothing is wrapped.
  explicit TextLayout(std::string_view text = {}, int width = 0);

  const std::vector<TextRow>& rows() const { return rows_; }
  int widest() const { return widest_; }
  std::size_t rowOf(std::size_t place) const;
  int columnOf(std::size_t place) const { return columnIn(rows_[rowOf(place)], place); }
  int columnIn(const TextRow& row, std::size_t place) const;
  // The nearest, for any row and column.
  std::size_t placeAt(std::ptrdiff_t row, double column) const;

 private:
  void addLine(TextRow row, int width);

  std::string_view text_;
  std::vector<TextRow> rows_;
  int widest_ = 0;
};

// Whether a byte of UTF-8 is the first of its character.
inline bool startsCharacter(char byte) {
  return (byte & 0xC0) != 0x80;
}

// After that byte.
inline int nextColumn(int column, char byte) {
  constexpr int kTabStop = 4;
  return byte == '\t' ? (column / kTabStop + 1) * kTabStop : column + (startsCharacter(byte) ? 1 : 0);
}

}  // namespace ks
