#include "viewer/session/editor/syntax.h"

#include <algorithm>
#include <set>

#include "base/text.h"
#include "code/tokenizer.h"

namespace ks {
namespace {

Style classifyWord(std::string_view word, std::string_view after) {
  static const std::set<std::string_view> kKeywords{
      "break",  "case",    "const",     "constant", "continue", "default", "do",        "else",
      "enum",   "false",   "for",       "global",   "goto",     "if",      "inline",    "kernel",
      "local",  "private", "read_only", "restrict", "return",   "sizeof",  "static",    "struct",
      "switch", "true",    "typedef",   "union",    "volatile", "while",   "write_only"};
  static const std::set<std::string_view> kTypes{
      "bool",  "char",   "double", "float", "half",  "image2d_t", "int",    "long", "sampler_t",
      "short", "size_t", "uchar",  "uint",  "ulong", "unsigned",  "ushort", "void"};
  if (kKeywords.contains(word.starts_with("__") ? word.substr(2) : word)) return Style::Keyword;
  if (kTypes.contains(word.substr(0, word.find_last_not_of("0123456789") + 1))) return Style::Type;
  return after.starts_with('(') ? Style::Function : Style::Plain;
}

Style styleOf(const Token& token, std::string_view before, std::string_view after) {
  switch (token.kind) {
    case Token::Kind::Comment:
      return token.text.starts_with("//@") ? Style::Declaration : Style::Comment;
    case Token::Kind::String:
      return Style::String;
    case Token::Kind::Number:
      return Style::Number;
    case Token::Kind::Word:
      return before.ends_with('#') ? Style::Directive : classifyWord(token.text, after);
    default:
      return token.text == "#" ? Style::Directive : Style::Plain;
  }
}

}  // namespace

std::vector<Stretch> colorLine(std::string_view line, bool& inComment) {
  std::vector<Stretch> stretches;
  for (const Token& token : tokenizeLine(line, inComment)) {
    const std::size_t start = token.text.data() - line.data();
    stretches.push_back(
        {token.text, styleOf(token, line.substr(0, start), line.substr(start + token.text.size()))});
  }
  return stretches;
}

}  // namespace ks
