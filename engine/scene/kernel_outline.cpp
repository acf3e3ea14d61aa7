#include "scene/kernel_outline.h"

#include <algorithm>
#include <optional>
#include <set>
#include <span>

#include "base/text.h"

namespace ks {
namespace {

// A word, one other character, or "\n" at the end of a line that is not continued.
struct CodeToken {
  std::string_view text;
  int line = 0;
};

// The length of the comment, string or line continuation that `rest` starts with, or 0.
std::size_t ignoredLength(std::string_view rest) {
  if (rest.starts_with("\\\n")) return 2;
  if (rest.starts_with("//")) return std::min(rest.find('\n'), rest.size());
  if (rest.starts_with("/*")) return std::min(rest.find("*/", 2), rest.size() - 2) + 2;
  if (rest[0] != '"' && rest[0] != '\'') return 0;
  std::size_t end = 1;
  while (end < rest.size() && rest[end] != rest[0] && rest[end] != '\n') end += rest[end] == '\\' ? 2 : 1;
  return end < rest.size() && rest[end] == rest[0] ? end + 1 : 1;
}

std::vector<CodeToken> codeTokens(std::string_view rest) {
  std::vector<CodeToken> tokens;
  for (int line = 1; !rest.empty();) {
    const std::size_t ignored = ignoredLength(rest);
    const std::size_t word = std::ranges::find_if_not(rest, isNameCharacter) - rest.begin();
    const std::string_view text = rest.substr(0, std::max<std::size_t>({ignored, word, 1}));
    if (ignored == 0 && (text == "\n" || !trim(text).empty())) tokens.push_back({text, line});
    line += static_cast<int>(std::ranges::count(text, '\n'));
    rest.remove_prefix(text.size());
  }
  return tokens;
}

class Conditionals {
 public:
  bool isActive() const { return open_.empty() || open_.back().active; }

  // `words` follow the '#'.
  void follow(std::span<const CodeToken> words) {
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

  std::optional<bool> truthOf(std::span<const CodeToken> words) const {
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
std::vector<CodeToken> compiledTokens(const std::vector<CodeToken>& tokens) {
  std::vector<CodeToken> compiled;
  Conditionals conditionals;
  for (auto start = tokens.begin(); start != tokens.end();) {
    const auto end = std::ranges::find(start, tokens.end(), "\n", &CodeToken::text);
    if (start->text == "#")
      conditionals.follow({start + 1, end});
    else if (conditionals.isActive())
      compiled.insert(compiled.end(), start, end);
    start = end == tokens.end() ? end : end + 1;
  }
  return compiled;
}

std::vector<CodeToken> withoutAttributes(const std::vector<CodeToken>& tokens) {
  std::vector<CodeToken> kept;
  bool inAttribute = false;
  int depth = 0;
  for (const CodeToken& token : tokens) {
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

// `head` runs from the word "kernel" to the brace that opens the body.
std::optional<OutlinedKernel> readKernelHead(std::span<const CodeToken> head) {
  const auto open = std::ranges::find(head, "(", &CodeToken::text);
  if (open == head.end()) return std::nullopt;
  OutlinedKernel kernel{std::string(open[-1].text), open[-1].line};
  std::vector<std::string> words;
  for (const CodeToken& token : std::span(open + 1, head.end())) {
    if (token.text != "," && token.text != ")") {
      words.emplace_back(token.text);
    } else if (!words.empty()) {
      kernel.arguments.push_back({words.back(), {words.begin(), words.end() - 1}});
      words.clear();
    }
  }
  return kernel;
}

}  // namespace

std::vector<OutlinedKernel> outlineKernels(std::string_view text) {
  const std::vector<CodeToken> tokens = withoutAttributes(compiledTokens(codeTokens(text)));
  std::vector<OutlinedKernel> kernels;
  std::set<std::string> names;
  auto start = tokens.end();
  for (auto token = tokens.begin(); token != tokens.end(); ++token) {
    if (token->text == "kernel" || token->text == "__kernel") start = token;
    if (token->text == "{" && start != tokens.end()) {
      const std::optional<OutlinedKernel> kernel = readKernelHead({start, token});
      if (kernel && names.insert(kernel->name).second) kernels.push_back(*kernel);
    }
    if (token->text == "{" || token->text == ";") start = tokens.end();
  }
  return kernels;
}

}  // namespace ks
