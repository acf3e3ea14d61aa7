#include "viewer/syntax.h"

#include <algorithm>
#include <set>

#include "base/text.h"

namespace ks {
namespace {

bool isDigit(char c) {
  return c >= '0' && c <= '9';
}

Token classifyWord(std::string_view word, std::string_view after) {
  static const std::set<std::string_view> kKeywords{
      "break",  "case",    "const",     "constant", "continue", "default", "do",        "else",
      "enum",   "false",   "for",       "global",   "goto",     "if",      "inline",    "kernel",
      "local",  "private", "read_only", "restrict", "return",   "sizeof",  "static",    "struct",
      "switch", "true",    "typedef",   "union",    "volatile", "while",   "write_only"};
  static const std::set<std::string_view> kTypes{
      "bool",  "char",   "double", "float", "half",  "image2d_t", "int",    "long", "sampler_t",
      "short", "size_t", "uchar",  "uint",  "ulong", "unsigned",  "ushort", "void"};
  if (kKeywords.contains(word.starts_with("__") ? word.substr(2) : word)) return Token::Keyword;
  if (kTypes.contains(word.substr(0, word.find_last_not_of("0123456789") + 1))) return Token::Type;
  return after.starts_with('(') ? Token::Function : Token::Plain;
}

std::size_t lengthOfString(std::string_view rest) {
  std::size_t end = 1;
  while (end < rest.size() && rest[end] != rest[0]) end += rest[end] == '\\' ? 2 : 1;
  return end + 1;
}

Stretch nextStretch(std::string_view rest, bool& inComment) {
  const auto lengthWhile = [&](auto belongs) -> std::size_t {
    return std::find_if_not(rest.begin() + 1, rest.end(), belongs) - rest.begin();
  };
  if (inComment || rest.starts_with("/*")) {
    const std::size_t close = rest.find("*/", inComment ? 0 : 2);
    inComment = close == std::string_view::npos;
    return {inComment ? rest : rest.substr(0, close + 2), Token::Comment};
  }
  if (rest.starts_with("//")) return {rest, rest.starts_with("//@") ? Token::Declaration : Token::Comment};
  if (rest[0] == '"' || rest[0] == '\'') return {rest.substr(0, lengthOfString(rest)), Token::String};
  if (rest[0] == '#') return {rest.substr(0, lengthWhile(isNameCharacter)), Token::Directive};
  if (isDigit(rest[0]))
    return {rest.substr(0, lengthWhile([](char c) { return isNameCharacter(c) || c == '.'; })),
            Token::Number};
  if (isNameCharacter(rest[0])) {
    const std::size_t length = lengthWhile(isNameCharacter);
    return {rest.substr(0, length), classifyWord(rest.substr(0, length), rest.substr(length))};
  }
  return {rest.substr(0, lengthWhile([](char c) {
                        return !isNameCharacter(c) &&
                               std::string_view("/\"'#").find(c) == std::string_view::npos;
                      }))};
}

}  // namespace

std::vector<Stretch> colorLine(std::string_view line, bool& inComment) {
  std::vector<Stretch> stretches;
  while (!line.empty()) line.remove_prefix(stretches.emplace_back(nextStretch(line, inComment)).text.size());
  return stretches;
}

}  // namespace ks
