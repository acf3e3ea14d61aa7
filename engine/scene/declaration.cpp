#include "scene/declaration.h"

#include <algorithm>

#include "base/text.h"

namespace ks {
namespace {

// Cuts at each separator that is outside quotes and brackets, and trims the pieces.
std::vector<Word> cutOutsideBrackets(const Word& whole, std::string_view separators) {
  std::vector<Word> pieces;
  std::string closers;
  std::size_t start = 0;
  const auto endPiece = [&](std::size_t end) {
    const std::string_view piece = trim(std::string_view(whole.text).substr(start, end - start));
    pieces.push_back(whole.part(piece.data() - whole.text.data(), piece.size()));
    start = end + 1;
  };
  for (std::size_t i = 0; i < whole.text.size(); ++i) {
    const char c = whole.text[i];
    if (closers.ends_with(c))
      closers.pop_back();
    else if (closers.ends_with('"'))
      continue;
    else if (c == '"' || c == '(' || c == '[')
      closers += c == '"' ? '"' : c == '(' ? ')' : ']';
    else if (c == ')' || c == ']')
      reject(whole.part(i).location, "unexpected '{}'", c);
    else if (closers.empty() && separators.find(c) != std::string_view::npos)
      endPiece(i);
  }
  if (!closers.empty())
    reject(whole.part(whole.text.size()).location, "missing the closing {}", closers.back());
  endPiece(whole.text.size());
  return pieces;
}

// Whether two words are halves of one, as around the spaces in "a = 1", "0, 0" and "pos [count]".
bool belongTogether(const Word& left, const Word& right) {
  return left.text.ends_with(',') || left.text.ends_with('=') || right.text.starts_with('=') ||
         right.text.starts_with(',') || right.text.starts_with('[');
}

// The length of a line without its trailing // comment.
std::size_t lengthBeforeComment(std::string_view line) {
  bool inQuotes = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (line[i] == '"') inQuotes = !inQuotes;
    if (!inQuotes && line.substr(i).starts_with("//")) return i;
  }
  return line.size();
}

}  // namespace

Word Word::part(std::size_t start, std::size_t length) const {
  return {text.substr(start, length),
          {location.file, location.line, location.column + static_cast<int>(start)}};
}

std::vector<Word> Word::list() const {
  return trim(text).empty() ? std::vector<Word>{} : cutOutsideBrackets(*this, ",");
}

std::pair<Word, std::optional<std::vector<Word>>> Word::call(char open, char close) const {
  const std::size_t bracket = text.find(open);
  if (bracket == std::string::npos) return {*this, std::nullopt};
  if (!text.ends_with(close)) reject(location, "expected a space after '{}' in '{}'", close, excerpt(text));
  return {part(0, bracket), part(bracket + 1, text.size() - bracket - 2).list()};
}

std::string Word::unquoted() const {
  const bool inQuotes = text.size() >= 2 && text.starts_with('"') && text.ends_with('"');
  return inQuotes ? text.substr(1, text.size() - 2) : text;
}

Declaration::Declaration(const Word& line)
    : location_(line.location), end_(line.part(line.text.size()).location) {
  for (Word& word : cutOutsideBrackets(line.part(0, lengthBeforeComment(line.text)), " \t")) {
    if (word.text.empty()) continue;
    if (!words_.empty() && belongTogether(words_.back(), word))
      words_.back().text += word.text;
    else
      words_.push_back(std::move(word));
  }
  if (!words_.empty()) location_ = words_.front().location;
}

Word Declaration::next(std::string_view what) {
  if (words_.empty()) reject(end_, "expected {}", what);
  Word word = std::move(words_.front());
  words_.erase(words_.begin());
  return word;
}

std::size_t Declaration::nextOf(std::string_view what, const std::vector<std::string>& known) {
  return chooseWord(next(fmt::format("a {}: {}", what, join(known, ", "))), what, known);
}

Word Declaration::rest(std::string_view what) {
  Word all = next(what);
  for (const Word& word : std::exchange(words_, {})) all.text += " " + word.text;
  return all;
}

bool Declaration::flag(std::string_view name) {
  offered_.emplace_back(name);
  return std::erase_if(words_, [&](const Word& word) { return lowercase(word.text) == name; }) > 0;
}

std::optional<Word> Declaration::option(std::string_view name) {
  const std::string prefix = offered_.emplace_back(std::string(name) + "=");
  std::optional<Word> value;
  std::erase_if(words_, [&](const Word& word) {
    if (!lowercase(word.text).starts_with(prefix)) return false;
    if (value) reject(word.location, "'{}' is given twice", prefix);
    value = word.part(prefix.size());
    if (value->text.empty()) reject(word.location, "expected a value after '{}'", prefix);
    return true;
  });
  return value;
}

std::optional<std::string> Declaration::quoted() {
  const auto found =
      std::ranges::find_if(words_, [](const Word& word) { return word.text.starts_with('"'); });
  if (found == words_.end()) return std::nullopt;
  std::string text = found->unquoted();
  words_.erase(found);
  return text;
}

void Declaration::finish() const {
  if (words_.empty()) return;
  const Word& word = words_.front();
  const std::size_t equals = word.text.find('=');
  const std::string key = equals == std::string::npos ? word.text : word.text.substr(0, equals + 1);
  reject(word.location, "unknown word '{}'{}", excerpt(key), suggestOrList(key, offered_));
}

Range readRange(const Word& word, double largest) {
  const std::size_t dots = word.text.find("..");
  const auto low = parseNumber(word.text.substr(0, dots));
  const auto high = dots == std::string::npos ? std::nullopt : parseNumber(word.text.substr(dots + 2));
  if (!low || !high || *low > *high)
    reject(word.location, "a range is LOW..HIGH, as in 0..1.5, not '{}'", excerpt(word.text));
  if (*low < -largest || *high > largest) reject(word.location, "the range must lie within {} of 0", largest);
  return {*low, *high};
}

std::size_t chooseWord(const Word& word, std::string_view what, const std::vector<std::string>& known) {
  const auto found = std::ranges::find(known, lowercase(word.text));
  if (found == known.end())
    reject(word.location, "unknown {} '{}'{}", what, excerpt(word.text), suggestOrList(word.text, known));
  return found - known.begin();
}

}  // namespace ks
