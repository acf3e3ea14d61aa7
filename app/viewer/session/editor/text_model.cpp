#include "viewer/session/editor/text_model.h"

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "code/tokenizer.h"

namespace ks {
namespace {

constexpr std::string_view kOneIndent = "  ";

enum class CharacterClass { Space, Word, Symbol };

CharacterClass classOf(char c) {
  if (c == ' ' || c == '\t' || c == '\n') return CharacterClass::Space;
  return isNameCharacter(c) || (c & 0x80) != 0 ? CharacterClass::Word : CharacterClass::Symbol;
}

std::size_t indentOf(std::string_view line) {
  return std::min(line.find_first_not_of(" \t"), line.size());
}

}  // namespace

const TextLayout& TextModel::layout() const {
  if (!layout_) layout_.emplace(text_, wrap_);
  return *layout_;
}

void TextModel::wrapAt(int columns) {
  if (std::exchange(wrap_, columns) != columns) layout_.reset();
}

// ---- Selecting

void TextModel::select(std::size_t anchor, std::size_t cursor) {
  anchor_ = std::min(anchor, text_.size());
  cursor_ = std::min(cursor, text_.size());
  wantedColumn_.reset();
  isTypingWord_ = false;
}

void TextModel::selectWordAt(std::size_t place) {
  std::size_t start = place;
  while (start > 0 && classOf(text_[start - 1]) == CharacterClass::Word) --start;
  while (place < text_.size() && classOf(text_[place]) == CharacterClass::Word) ++place;
  select(start, place);
}

void TextModel::selectLines() {
  const auto [from, to] = selection();
  select(lineStart(from), lineEnd(to > from ? to - 1 : to) + 1);
}

std::size_t TextModel::codeStart(std::size_t place) const {
  return std::min(text_.find_first_not_of(" \t", lineStart(place)), lineEnd(place));
}

std::size_t TextModel::placeAfter(Move where, std::size_t from) {
  const auto skipBack = [&](CharacterClass kind) {
    while (from > 0 && classOf(text_[from - 1]) == kind) --from;
  };
  const auto skipOn = [&](CharacterClass kind) {
    while (from < text_.size() && classOf(text_[from]) == kind) ++from;
  };
  switch (where) {
    case Move::Left:
      while (from > 0 && !startsCharacter(text_[--from])) continue;
      return from;
    case Move::Right:
      while (from < text_.size() && !startsCharacter(text_[++from])) continue;
      return from;
    case Move::WordLeft:
      skipBack(CharacterClass::Space);
      if (from > 0) skipBack(classOf(text_[from - 1]));
      return from;
    case Move::WordRight:
      skipOn(CharacterClass::Space);
      skipOn(classOf(text_[from]));
      return from;
    case Move::Up:
    case Move::Down:
      if (!wantedColumn_) wantedColumn_ = layout().columnOf(from);
      return layout().placeAt(
          static_cast<std::ptrdiff_t>(layout().rowOf(from)) + (where == Move::Up ? -1 : 1), *wantedColumn_);
    case Move::Home:
      return from == codeStart(from) ? lineStart(from) : codeStart(from);
    case Move::End:
      return lineEnd(from);
    default:
      return where == Move::Top ? 0 : text_.size();
  }
}

void TextModel::move(Move where, bool extends, int times) {
  std::size_t place = cursor_;
  if (!extends && anchor_ != cursor_ && (where == Move::Left || where == Move::Right))
    place = where == Move::Left ? selection().first : selection().second;
  else
    for (int i = 0; i < times; ++i) place = placeAfter(where, place);
  const std::optional<int> column = wantedColumn_;
  select(extends ? anchor_ : place, place);
  if (where == Move::Up || where == Move::Down) wantedColumn_ = column;
}

bool TextModel::find(std::string_view wanted, std::size_t from) {
  const std::string lower = lowercase(text_);
  std::size_t found = lower.find(lowercase(wanted), from);
  if (found == std::string::npos) found = lower.find(lowercase(wanted));
  if (found == std::string::npos || wanted.empty()) return false;
  select(found, found + wanted.size());
  return true;
}

std::optional<std::pair<std::size_t, std::size_t>> TextModel::matchingBrackets() const {
  constexpr std::string_view kBrackets = "([{)]}";
  constexpr std::size_t kReach = 8000;  // so that a long file costs no more than a short one
  const bool isAfter = cursor_ > 0 && kBrackets.find(text_[cursor_ - 1]) != std::string_view::npos;
  const std::size_t place = isAfter ? cursor_ - 1 : cursor_;
  if (kBrackets.find(text_[place]) == std::string_view::npos) return std::nullopt;
  std::size_t row = layout().rowOf(place - std::min(place, kReach));
  while (layout().rows()[row].startsInComment) --row;
  const std::size_t start = layout().rows()[row].lineStart;
  std::vector<std::size_t> open;
  for (const Token& token : codeTokens(std::string_view(text_).substr(start, place + kReach - start))) {
    const std::size_t kind =
        token.kind == Token::Kind::Symbol ? kBrackets.find(token.text) : std::string_view::npos;
    const std::size_t at = token.text.data() - text_.data();
    if (kind < 3) open.push_back(at);
    if (kind < 3 || kind == std::string_view::npos || open.empty() ||
        text_[open.back()] != kBrackets[kind - 3])
      continue;
    if (at == place || open.back() == place) return std::pair(open.back(), at);
    open.pop_back();
  }
  return std::nullopt;
}

// ---- Editing

void TextModel::replace(std::size_t from, std::size_t to, std::string_view text) {
  if (from == to && text.empty()) return;
  done_.push_back({from, text_.substr(from, to - from), std::string(text), anchor_, cursor_});
  undone_.clear();
  text_.replace(from, to - from, done_.back().inserted);
  layout_.reset();
  select(from + text.size(), from + text.size());
}

void TextModel::insert(std::string_view text) {
  replace(selection().first, selection().second, text);
}

void TextModel::type(std::string_view character) {
  const bool closesBlock = character == "}" && anchor_ == cursor_ && cursor_ == codeStart(cursor_) &&
                           std::string_view(text_).substr(0, cursor_).ends_with(kOneIndent);
  if (closesBlock) return replace(cursor_ - kOneIndent.size(), cursor_, character);
  const bool goesOn = isTypingWord_;
  insert(character);
  if (goesOn) {
    done_.pop_back();
    done_.back().inserted += character;
  }
  isTypingWord_ = character != " ";
}

void TextModel::newLine() {
  const auto [from, to] = selection();
  const std::string margin =
      "\n" + text_.substr(lineStart(from), std::min(codeStart(from), from) - lineStart(from));
  const bool opensBlock =
      trim(std::string_view(text_).substr(lineStart(from), from - lineStart(from))).ends_with('{');
  const std::string opening = opensBlock ? margin + std::string(kOneIndent) : margin;
  replace(from, to, opensBlock && text_[to] == '}' ? opening + margin : opening);
  select(from + opening.size(), from + opening.size());
}

void TextModel::erase(Move where) {
  const std::size_t other = anchor_ != cursor_ ? anchor_ : placeAfter(where, cursor_);
  replace(std::min(other, cursor_), std::max(other, cursor_), "");
}

// `change` alters each line that the selection touches, given them all.
template <typename Change>
void TextModel::changeLines(Change change) {
  const auto [from, to] = selection();
  const std::size_t start = lineStart(from);
  const std::size_t end = lineEnd(to > from ? to - 1 : to);
  const std::string before = text_.substr(start, end - start);
  std::vector<std::string> lines;
  for (const std::string_view line : split(before, '\n')) lines.emplace_back(line);
  change(lines);
  const std::string after = join(lines, "\n");
  if (after == before) return;
  replace(start, end, after);
  const std::size_t kept = start + after.size() - std::min(after.size(), end - std::min(from, end));
  select(from == to ? kept : start, from == to ? kept : start + after.size());
}

void TextModel::indent() {
  if (anchor_ == cursor_) return insert(kOneIndent);
  changeLines([](std::vector<std::string>& lines) {
    for (std::string& line : lines) line.insert(0, line.empty() ? "" : kOneIndent);
  });
}

void TextModel::unindent() {
  changeLines([](std::vector<std::string>& lines) {
    for (std::string& line : lines)
      line.erase(0, line.starts_with('\t') ? 1 : std::min(indentOf(line), kOneIndent.size()));
  });
}

// A `//@` line is code, so it gets a comment's mark like any other.
void TextModel::toggleComment() {
  changeLines([](std::vector<std::string>& lines) {
    std::size_t margin = SIZE_MAX;
    bool areComments = true;
    for (const std::string& line : lines) {
      if (trim(line).empty()) continue;
      margin = std::min(margin, indentOf(line));
      areComments &= trim(line).starts_with("//") && !trim(line).starts_with("//@");
    }
    for (std::string& line : lines) {
      if (trim(line).empty()) continue;
      if (areComments)
        line.erase(indentOf(line), trim(line).starts_with("// ") ? 3 : 2);
      else
        line.insert(margin, "// ");
    }
  });
}

int TextModel::replaceAll(std::string_view wanted, std::string_view replacement) {
  std::string changed;
  int count = 0;
  std::size_t done = 0;
  for (std::size_t at = 0; !wanted.empty() && (at = text_.find(wanted, done)) != std::string::npos; ++count) {
    changed.append(text_, done, at - done).append(replacement);
    done = at + wanted.size();
  }
  setText(changed.append(text_, done));
  return count;
}

void TextModel::setText(std::string_view text) {
  std::size_t same = std::ranges::mismatch(text, text_).in1 - text.begin();
  while (same > 0 && !startsCharacter(text_[same])) --same;
  const std::size_t place = cursor_;
  if (text != text_) replace(same, text_.size(), text.substr(same));
  const std::size_t kept = place <= same ? place : same;
  select(kept, kept);
}

void TextModel::undo() {
  if (done_.empty()) return;
  const Edit& edit = undone_.emplace_back(std::move(done_.back()));
  done_.pop_back();
  text_.replace(edit.at, edit.inserted.size(), edit.removed);
  layout_.reset();
  select(edit.anchor, edit.cursor);
}

void TextModel::redo() {
  if (undone_.empty()) return;
  const Edit& edit = done_.emplace_back(std::move(undone_.back()));
  undone_.pop_back();
  text_.replace(edit.at, edit.removed.size(), edit.inserted);
  layout_.reset();
  select(edit.at + edit.inserted.size(), edit.at + edit.inserted.size());
}

}  // namespace ks
