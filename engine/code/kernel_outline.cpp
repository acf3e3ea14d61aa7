#include "code/kernel_outline.h"

#include <algorithm>
#include <optional>
#include <set>
#include <span>

#include "base/text.h"
#include "code/tokenizer.h"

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
std::vector<Token> compiledTokens(const std::vector<Token>& tokens) {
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

// `head` runs from the word "kernel" to the brace that opens the body.
std::optional<OutlinedKernel> readKernelHead(std::span<const Token> head) {
  const auto open = std::ranges::find(head, "(", &Token::text);
  if (open == head.end()) return std::nullopt;
  OutlinedKernel kernel{std::string(open[-1].text), open[-1].line};
  std::vector<std::string> words;
  for (const Token& token : std::span(open + 1, head.end())) {
    if (token.text != "," && token.text != ")") {
      words.emplace_back(token.text);
    } else if (!words.empty()) {
      kernel.arguments.push_back({words.back(), {words.begin(), words.end() - 1}});
      words.clear();
    }
  }
  return kernel;
}

// From the word "kernel" to the closing brace. Empty if the name stands anywhere else too, or if a macro is
// defined within.
std::span<const Token> soleDefinition(std::span<const Token> tokens, std::string_view name) {
  const auto isKeyword = [](const Token& token) {
    return token.text == "kernel" || token.text == "__kernel";
  };
  if (std::ranges::count(tokens, name, &Token::text) != 1) return {};
  const auto named = std::ranges::find(tokens, name, &Token::text);
  auto start = named;
  while (start != tokens.begin() && !isKeyword(*start)) --start;
  int depth = 0;
  for (auto token = named; token != tokens.end() && !isKeyword(*token) && token->text != "define"; ++token) {
    if (token->text == "{") ++depth;
    if (token->text == "}" && --depth == 0) return {start, token + 1};
  }
  return {};
}

bool namesWorkGroup(std::string_view word) {
  for (const char* part :
       {"get_local_", "get_group_id", "get_num_groups", "get_enqueued_", "work_group", "sub_group"}) {
    if (word.find(part) != std::string_view::npos) return true;
  }
  return word == "local" || word == "__local" || word == "barrier";
}

}  // namespace

std::vector<OutlinedKernel> outlineKernels(std::string_view text) {
  const std::vector<Token> tokens = withoutAttributes(compiledTokens(codeTokens(text)));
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

std::set<std::string> groupBlindKernels(std::string_view text) {
  const std::vector<Token> tokens = codeTokens(text);
  // Any kernel may reach whatever lies outside the definitions of those that are never called.
  std::vector<bool> isShared(tokens.size(), true);
  std::set<std::string> blind;
  for (const OutlinedKernel& kernel : outlineKernels(text)) {
    const std::span<const Token> own = soleDefinition(tokens, kernel.name);
    if (std::ranges::none_of(own, namesWorkGroup, &Token::text)) blind.insert(kernel.name);
    if (!own.empty()) std::fill_n(isShared.begin() + (own.data() - tokens.data()), own.size(), false);
  }
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (isShared[i] && namesWorkGroup(tokens[i].text)) return {};
  }
  return blind;
}

}  // namespace ks
