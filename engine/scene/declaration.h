// One `//@` line, cut into words. A verb's parser takes what it understands; finish() refuses the rest
// and suggests the nearest of the options that were asked for.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "scene/parameters.h"

namespace ks {

struct Word {
  std::string text;
  Location location;

  Word part(std::size_t start, std::size_t length = std::string::npos) const;
  // Splits at the commas outside quotes and brackets.
  std::vector<Word> list() const;
  // Splits "name(a, b)" or "name[a, b]". The items are absent if there is no bracket.
  std::pair<Word, std::optional<std::vector<Word>>> call(char open, char close) const;
  std::string unquoted() const;
};

class Declaration {
 public:
  // `line` is the text after the marker.
  explicit Declaration(const Word& line);

  // The next word; `what` names it if it is missing.
  Word next(std::string_view what);
  // The index in `known` of the next word.
  std::size_t nextOf(std::string_view what, const std::vector<std::string>& known);
  // All the words that are left, as one.
  Word rest(std::string_view what);

  bool isAtEnd() const { return words_.empty(); }
  // The next word, or "".
  std::string peek() const { return isAtEnd() ? "" : words_.front().text; }
  bool flag(std::string_view name);
  std::optional<Word> option(std::string_view name);
  std::optional<std::string> quoted();
  void finish() const;

  const Location& location() const { return location_; }

 private:
  std::vector<Word> words_;
  std::vector<std::string> offered_;
  Location location_;
  Location end_;
};

// LOW..HIGH, within `largest` of 0.
Range readRange(const Word& word, double largest);

// The index of `word` in `known`, in any letter case.
std::size_t chooseWord(const Word& word, std::string_view what, const std::vector<std::string>& known);

}  // namespace ks
