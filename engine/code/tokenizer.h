// Cuts OpenCL C into tokens. It is the one scanner of C here: nothing else searches the text.
#pragma once

#include <initializer_list>
#include <string_view>
#include <vector>

namespace ks {

struct Token {
  // A Symbol is one character. A line that ends in a backslash has no LineEnd.
  enum class Kind { Word, Number, Symbol, String, Comment, Space, LineEnd };

  Kind kind = Kind::Space;
  std::string_view text;
  int line = 0;  // where it starts, from 1
};

// The tokens add up to the whole text. A comment that is never closed runs to the end.
std::vector<Token> tokenize(std::string_view text);
// The same without strings, comments and spaces.
std::vector<Token> codeTokens(std::string_view text);
// Whether any of the words stands in the code itself, and not only in a comment or a string.
bool namesAny(std::string_view text, std::initializer_list<std::string_view> words);

// For text that comes a line at a time: the tokens of `line`. `inComment` carries a /* comment */ over.
std::vector<Token> tokenizeLine(std::string_view line, bool& inComment);

}  // namespace ks
