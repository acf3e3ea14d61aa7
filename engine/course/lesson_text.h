// What a lesson says: the `//` comment that opens its file. docs/guide/writing-lessons.md gives the format.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ks {

struct TextBlock {
  enum class Kind { Prose, ListItem, Code, HostCode, Figure };

  Kind kind = Kind::Prose;
  std::string text;     // prose is one line, and keeps its `backticks`; of a figure, its caption
  int number = 0;       // of an item in a numbered list
  std::string grid;     // a figure has this, as it is written,
  std::string picture;  // or else the name of a file beside the lesson

  bool operator==(const TextBlock&) const = default;
};

struct FigureRow {
  enum class Style { Empty, Plain, Marked, Second };
  struct Cell {
    std::string text;
    Style style = Style::Plain;
  };

  std::string label;
  std::vector<Cell> cells;
};

std::vector<FigureRow> rowsOf(const TextBlock& figure);

using Passage = std::vector<TextBlock>;

struct LessonText {
  std::string title;
  std::string chapter;  // that it begins
  Passage body;
  std::vector<Passage> hints;
  std::string handout;  // the whole file, less its hints

  bool showsHostCode() const;
  // The files that its figures name.
  std::vector<std::string> pictures() const;
};

// `file` is for messages.
LessonText parseLessonText(std::string_view source, const std::string& file);

// Wrapped for a terminal.
std::string formatPassage(const Passage& passage);

}  // namespace ks
