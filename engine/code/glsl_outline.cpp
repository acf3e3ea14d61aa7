#include "code/glsl_outline.h"

#include <optional>

#include "code/tokenizer.h"

namespace ks {
namespace {

// Those outside all brackets and preprocessor lines, and the opening bracket of each pair.
std::vector<Token> outermostTokens(std::string_view text) {
  std::vector<Token> outermost;
  int depth = 0;
  bool inDirective = false;
  for (const Token& token : codeTokens(text)) {
    inDirective = token.kind != Token::Kind::LineEnd && (inDirective || token.text == "#");
    if (inDirective || token.kind == Token::Kind::LineEnd) continue;
    if (depth == 0) outermost.push_back(token);
    if (token.text == "(" || token.text == "{" || token.text == "[") ++depth;
    if (token.text == ")" || token.text == "}" || token.text == "]") --depth;
  }
  return outermost;
}

}  // namespace

std::vector<GlslVariable> outlineGlsl(std::string_view text) {
  std::vector<GlslVariable> variables;
  std::optional<GlslVariable> statement;
  bool expectsName = false;
  for (const Token& token : outermostTokens(text)) {
    const std::string_view word = token.text;
    if (word == "in" || word == "out" || word == "uniform") {
      statement = {.storage = std::string(word)};
    } else if (!statement || word == "highp" || word == "mediump" || word == "lowp") {
      continue;
    } else if (word == ";" || word == "{") {
      statement.reset();
    } else if (statement->type.empty() || word == ",") {
      if (word != ",") statement->type = word;
      expectsName = true;
    } else if (expectsName && token.kind == Token::Kind::Word) {
      variables.push_back({statement->storage, statement->type, std::string(word), token.line});
      expectsName = false;
    } else if (word == "=" && !expectsName) {
      variables.back().hasDefault = true;
    }
  }
  return variables;
}

}  // namespace ks
