#include "code/kernel_outline.h"

#include <algorithm>
#include <optional>
#include <set>
#include <span>

#include "base/text.h"
#include "code/compiled_tokens.h"

namespace ks {
namespace {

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
      // `float a[]` is `float* a`.
      if (const auto bracket = std::ranges::find(words, "[");
          bracket != words.end() && bracket != words.begin()) {
        words.erase(bracket, words.end());
        words.insert(words.end() - 1, "*");
      }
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
  const std::vector<Token> tokens = compiledTokens(text);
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
