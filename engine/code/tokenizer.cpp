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
  if (rest.starts_with("/*")) return restOfComment(rest, 2, inComment);
  if (rest.starts_with("//")) return {Kind::Comment, rest.substr(0, rest.find('\n'))};
  if (rest.starts_with("\\\n")) return {Kind::Space, rest.substr(0, 2)};
  if (rest[0] == '"' || rest[0] == '\'') return quoted(rest);
  if (rest[0] >= '0' && rest[0] <= '9')
    return runOf(Kind::Number, [](char c) { return isNameCharacter(c) || c == '.'; });
  if (isNameCharacter(rest[0])) return runOf(Kind::Word, isNameCharacter);
  if (isSpace(rest[0])) return runOf(Kind::Space, isSpace);
  return {rest[0] == '\n' ? Kind::LineEnd : Kind::Symbol, rest.substr(0, 1)};
}

}  // namespace

std::vector<Token> tokenizeLine(std::string_view line, bool& inComment) {
  std::vector<Token> tokens;
  for (int number = 1; !line.empty();) {
    Token& token = tokens.emplace_back(nextToken(line, inComment));
    token.line = number;
    number += static_cast<int>(std::ranges::count(token.text, '\n'));
    line.remove_prefix(token.text.size());
  }
  return tokens;
}

std::vector<Token> tokenize(std::string_view text) {
  bool inComment = false;
  return tokenizeLine(text, inComment);
}

std::vector<Token> codeTokens(std::string_view text) {
  std::vector<Token> tokens = tokenize(text);
  std::erase_if(tokens, [](const Token& token) {
    return token.kind == Kind::String || token.kind == Kind::Comment || token.kind == Kind::Space;
  });
  return tokens;
}

bool namesAny(std::string_view text, std::initializer_list<std::string_view> words) {
  const auto occurs = [&](std::string_view word) { return text.find(word) != std::string_view::npos; };
  const auto isOne = [&](const Token& token) { return std::ranges::count(words, token.text) > 0; };
  return std::ranges::any_of(words, occurs) && std::ranges::any_of(tokenize(text), isOne);
}

}  // namespace ks
