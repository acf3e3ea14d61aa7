// A text as it is being edited: its selection, its edits and their undoing. It knows nothing of keys or
// pixels.
#pragma once

#include <optional>
#include <string>

#include "viewer/session/editor/text_layout.h"

namespace ks {

class TextModel {
 public:
  enum class Move { Left, Right, WordLeft, WordRight, Up, Down, Home, End, Top, Bottom };

  explicit TextModel(std::string text = "") : text_(std::move(text)) {}
  TextModel(const TextModel&) = delete;
  TextModel& operator=(const TextModel&) = delete;

  const std::string& text() const { return text_; }
  const TextLayout& layout() const;
  // 0 for none.
  void wrapAt(int columns);

  std::size_t cursor() const { return cursor_; }
  std::size_t anchor() const { return anchor_; }
  std::pair<std::size_t, std::size_t> selection() const { return std::minmax(anchor_, cursor_); }
  std::string selected() const {
    return text_.substr(selection().first, selection().second - selection().first);
  }
  void select(std::size_t anchor, std::size_t cursor);
  void selectWordAt(std::size_t place);
  // With their line ends.
  void selectLines();
  void move(Move where, bool extends = false, int times = 1);
  // Selects the next match from `from`, in any letter case, and goes round at the end.
  bool find(std::string_view wanted, std::size_t from);
  // The bracket beside the cursor and its partner. Those in comments and strings do not count.
  std::optional<std::pair<std::size_t, std::size_t>> matchingBrackets() const;

  // Each of these is one step to undo, but for typing, where a word is.
  void insert(std::string_view text);
  void type(std::string_view character);
  void newLine();
  // The selection, or else as far as that move goes.
  void erase(Move where);
  void indent();
  void unindent();
  void toggleComment();
  // Only in that letter case, since `steps` and `STEPS` are two names. Returns how many there were.
  int replaceAll(std::string_view wanted, std::string_view replacement);
  void setText(std::string_view text);
  void undo();
  void redo();

 private:
  struct Edit {
    std::size_t at = 0;
    std::string removed;
    std::string inserted;
    std::size_t anchor = 0;  // before it
    std::size_t cursor = 0;
  };

  void replace(std::size_t from, std::size_t to, std::string_view text);
  template <typename Change>
  void changeLines(Change change);
  std::size_t lineStart(std::size_t place) const { return place == 0 ? 0 : text_.rfind('\n', place - 1) + 1; }
  std::size_t lineEnd(std::size_t place) const { return std::min(text_.find('\n', place), text_.size()); }
  std::size_t codeStart(std::size_t place) const;
  std::size_t placeAfter(Move where, std::size_t from);

  std::string text_;
  std::size_t anchor_ = 0;
  std::size_t cursor_ = 0;
  std::optional<int> wantedColumn_;  // while it moves up and down
  bool isTypingWord_ = false;
  int wrap_ = 0;
  mutable std::optional<TextLayout> layout_;
  std::vector<Edit> done_;
  std::vector<Edit> undone_;
};

}  // namespace ks
