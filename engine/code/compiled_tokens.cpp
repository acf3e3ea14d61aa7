#include "code/compiled_tokens.h"

#include <algorithm>
#include <optional>
#include <set>
#include <span>

#include "base/text.h"

namespace ks {
namespace {

class Conditionals {
 public:
  bool isActive() const { return open_.empty() || open_.back().active; }

  // `words` follow the '#'.
  void follow(std::span<const Token> words) {
    if (words.empty()) return;
    const std::string_view verb = words[0].text;
    if (verb.starts_with("if")) open_.push_back({.settled = !isActive()});
    if (verb == "endif" && !open_.empty()) open_.pop_back();
    if (!open_.empty() && (verb.starts_with("if") || verb == "elif" || verb == "else")) {
      const std::optional<bool> holds = truthOf(words);
      open_.back().active = !open_.back().settled && holds.value_or(true);
      open_.back().settled |= holds.value_or(false);
    }
    if (words.size() < 2 || !isActive()) return;
    if (verb == "define") defined_.insert(words[1].text);
    if (verb == "undef") defined_.erase(words[1].text);
  }

 private:
  struct Group {
    bool active = false;
    bool settled = false;  // no later branch can be taken
  };

  std::optional<bool> truthOf(std::span<const Token> words) const {
    const std::string_view verb = words[0].text;
    if (verb == "else") return true;
    if (words.size() != 2) return std::nullopt;
    const std::string_view operand = words[1].text;
    if (!verb.ends_with("def")) {
      const auto number = parseInteger(operand);
      return number ? std::optional(*number != 0) : std::nullopt;
    }
    const bool isDefined = defined_.contains(operand);
    for (const char* supplied : {"KS_", "cl_", "CL_", "FP_", "__"}) {
      if (!isDefined && operand.starts_with(supplied)) return std::nullopt;
    }
    return isDefined == (verb == "ifdef");
  }

  std::vector<Group> open_;
  std::set<std::string_view> defined_;
};

// Without directives, line ends, and the branches that are surely left out.
std::vector<Token> activeTokens(const std::vector<Token>& tokens) {
  std::vector<Token> compiled;
  Conditionals conditionals;
  for (auto start = tokens.begin(); start != tokens.end();) {
    const auto end = std::ranges::find(start, tokens.end(), "\n", &Token::text);
    if (start->text == "#")
      conditionals.follow({start + 1, end});
    else if (conditionals.isActive())
      compiled.insert(compiled.end(), start, end);
    start = end == tokens.end() ? end : end + 1;
  }
  return compiled;
}

std::vector<Token> withoutAttributes(const std::vector<Token>& tokens) {
  std::vector<Token> kept;
  bool inAttribute = false;
  int depth = 0;
  for (const Token& token : tokens) {
    inAttribute |= token.text == "__attribute__";
    if (!inAttribute)
      kept.push_back(token);
    else if (token.text == "(")
      ++depth;
    else if (token.text == ")" && --depth <= 0)
      inAttribute = false;
  }
  return kept;
}

}  // namespace

std::vector<Token> compiledTokens(std::string_view text) {
  return withoutAttributes(activeTokens(codeTokens(text)));
}

}  // namespace ks
