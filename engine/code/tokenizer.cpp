#include "code/tokenizer.h"

#include <algorithm>

#include "base/text.h"

namespace ks {
namespace {

using Kind = Token::Kind;

// From `start`, which is inside a block comment, to just past its end.
Token restOfComment(std::string_view rest, std::size_t start, bool& inComment) {
  const std::size_t close = rest.find("*/", start);
  inComment = close == std::string_view::npos;
  return {Kind::Comment, inComment ? rest : rest.substr(0, close + 2)};
}

// A quote that is not closed on its line is only a symbol, as the apostrophe in an #error is.
Token quoted(std::string_view rest) {
  std::size_t end = 1;
  while (end < rest.size() && rest[end] != rest[0] && rest[end] != '\n') end += rest[end] == '\\' ? 2 : 1;
  const bool isClosed = end < rest.size() && rest[end] == rest[0];
  return isClosed ? Token{Kind::String, rest.substr(0, end + 1)} : Token{Kind::Symbol, rest.substr(0, 1)};
}

Token nextToken(std::string_view rest, bool& inComment) {
  const auto runOf = [&](Kind kind, auto belongs) {
    return Token{kind, {rest.begin(), std::ranges::find_if_not(rest, belongs)}};
  };
  const auto isSpace = [](char c) { return c == ' ' || c == '\t' || c == '\r'; };
  if (inComment) return restOfComment(rest, 0, inComment);
  const auto opensWith = [&](char a, char b) { return rest[0] == a && rest.size() > 1 && rest[1] == b; };
  if (opensWith('/', '*')) return restOfComment(rest, 2, inComment);
  if (opensWith('/', '/')) return {Kind::Comment, rest.substr(0, rest.find('\n'))};
  if (opensWith('\\', '\n')) return {Kind::Space, rest.substr(0, 2)};
  if (rest[0] == '"' || rest[0] == '\'') return quoted(rest);
  if (rest[0] >= '0' && rest[0] <= '9')
    return runOf(Kind::Number, [](char c) { return isNameCharacter(c) || c == '.'; });
  if (isNameCharacter(rest[0])) return runOf(Kind::Word, isNameCharacter);
  if (isSpace(rest[0])) return runOf(Kind::Space, isSpace);
  return {rest[0] == '\n' ? Kind::LineEnd : Kind::Symbol, rest.substr(0, 1)};
}

template <typename Test>
std::vector<Token> tokensThat(std::string_view text, bool& inComment, const Test& isWanted) {
  std::vector<Token> tokens;
  tokens.reserve(text.size() / 2);  // growing it would take as long as the scan
  for (int line = 1; !text.empty();) {
    const Token token = nextToken(text, inComment);
    if (isWanted(token.kind)) tokens.push_back({token.kind, token.text, line});
    if (token.kind != Kind::Word) line += static_cast<int>(std::ranges::count(token.text, '\n'));
    text.remove_prefix(token.text.size());
  }
  return tokens;
}

}  // namespace

std::vector<Token> tokenizeLine(std::string_view line, bool& inComment) {
  return tokensThat(line, inComment, [](Kind) { return true; });
}

std::vector<Token> tokenize(std::string_view text) {
  bool inComment = false;
  return tokenizeLine(text, inComment);
}

std::vector<Token> codeTokens(std::string_view text) {
  bool inComment = false;
  return tokensThat(text, inComment, [](Kind kind) {
    return kind != Kind::String && kind != Kind::Comment && kind != Kind::Space;
  });
}

bool namesAny(std::string_view text, std::initializer_list<std::string_view> words) {
  const auto occurs = [&](std::string_view word) { return text.find(word) != std::string_view::npos; };
  if (std::ranges::none_of(words, occurs)) return false;
  for (bool inComment = false; !text.empty();) {
    const Token token = nextToken(text, inComment);
    if (std::ranges::count(words, token.text) > 0) return true;
    text.remove_prefix(token.text.size());
  }
  return false;
}

}  // namespace ks
