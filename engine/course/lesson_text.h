// What a lesson says: the `//` comment that opens its file. docs/guide/writing-lessons.md gives the format.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ks {

struct TextBlock {
  enum class Kind { Prose, ListItem, Code, HostCode };

  Kind kind = Kind::Prose;
  std::string text;  // prose is one line, and keeps its `backticks`

  bool operator==(const TextBlock&) const = default;
};

using Passage = std::vector<TextBlock>;

struct LessonText {
  std::string title;
  Passage body;
  std::vector<Passage> hints;
  std::string handout;  // the whole file, less its hints

  bool showsHostCode() const;
};

// `file` is for messages.
LessonText parseLessonText(std::string_view source, const std::string& file);

// Wrapped for a terminal.
std::string formatPassage(const Passage& passage);

}  // namespace ks
