#include "viewer/session/editor/completion.h"

#include <algorithm>
#include <set>

#include "base/embedded.h"
#include "base/text.h"
#include "code/tokenizer.h"

namespace ks {
namespace {

struct Vocabulary {
  std::vector<Completion> verbs;
  std::vector<Completion> options;
  std::vector<Completion> code;
  std::vector<Completion> headers;
};

std::string firstWordOf(std::string_view form) {
  const std::size_t end = std::ranges::find_if_not(form, isNameCharacter) - form.begin();
  return std::string(form.substr(0, end + (form.substr(end).starts_with('=') ? 1 : 0)));
}

// Each function that starts its line, with the comment above it.
void addFunctionsOf(const EmbeddedFile& header, Vocabulary& known) {
  const std::string name(header.path.substr(header.path.rfind('/') + 1));
  std::string comment;
  for (const std::string_view line : split(header.bytes, '\n')) {
    if (line.starts_with("//")) {
      comment += fmt::format("{} ", trim(line.substr(2)));
      continue;
    }
    const std::string sentence = comment.substr(0, comment.find(". ") + 1);
    comment.clear();
    if (known.headers.empty() || known.headers.back().word != name)
      known.headers.push_back({name, name, sentence});
    const std::size_t bracket = line.find('(');
    if (bracket == std::string_view::npos || !isNameCharacter(line[0]) ||
        line.substr(0, bracket).find('=') != std::string_view::npos)
      continue;
    const std::size_t start = startOfWord(line, bracket);
    const std::size_t close = line.find(')');
    if (start > 0 && start < bracket)
      known.code.push_back({std::string(line.substr(start, bracket - start)),
                            std::string(line.substr(0, close == std::string_view::npos ? close : close + 1)),
                            fmt::format("{}{}In {}.", sentence, sentence.empty() ? "" : " ", name)});
  }
}

const Vocabulary& vocabulary() {
  static const Vocabulary all = [] {
    Vocabulary known;
    for (const std::string_view line : split(findEmbedded("assets/vocabulary.txt").value(), '\n')) {
      const std::vector<std::string_view> parts = split(line, '|');
      if (parts.size() != 3) continue;
      const std::string word =
          firstWordOf(parts[0] == "argument" ? parts[1].substr(parts[1].rfind(' ') + 1) : parts[1]);
      (parts[0] == "verb"     ? known.verbs
       : parts[0] == "option" ? known.options
                              : known.code)
          .push_back({word, std::string(parts[1]), std::string(parts[2])});
    }
    for (const EmbeddedFile& header : listEmbedded("kernels/include/")) addFunctionsOf(header, known);
    return known;
  }();
  return all;
}

std::string_view lineUpTo(std::string_view text, std::size_t place) {
  text = text.substr(0, place);
  return text.substr(text.rfind('\n') + 1);
}

}  // namespace

std::size_t startOfWord(std::string_view text, std::size_t place) {
  while (place > 0 && isNameCharacter(text[place - 1])) --place;
  return place;
}

std::vector<Completion> completionsAt(std::string_view text, std::size_t place, const SceneSpec& spec) {
  constexpr std::size_t kMostOffered = 8;
  constexpr std::size_t kNearby = 3000;
  const std::size_t start = startOfWord(text, place);
  const std::string_view begun = text.substr(start, place - start);
  const std::string_view before = trim(lineUpTo(text, start));
  std::vector<Completion> found;
  std::set<std::string> seen{std::string(begun)};
  const auto offer = [&](const Completion& one) {
    if (found.size() < kMostOffered && one.word.starts_with(begun) && seen.insert(one.word).second)
      found.push_back(one);
  };
  const auto offerAll = [&](const std::vector<Completion>& list) {
    std::ranges::for_each(list, offer);
    return found;
  };
  const bool isDeclaration = before.starts_with("//@");
  if (before == "//@") return offerAll(vocabulary().verbs);
  if (before.starts_with("#include")) return offerAll(vocabulary().headers);
  if (std::ranges::count(before, '"') % 2 == 1 ||
      (!isDeclaration && before.find("//") != std::string_view::npos))
    return {};
  if (isDeclaration) offerAll(vocabulary().options);
  for (const ParamSpec& param : spec.params) offer({param.name, "param " + param.name, param.help});
  for (const BufferSpec& buffer : spec.buffers)
    offer({buffer.name, fmt::format("buffer {} {}", buffer.type.name(), buffer.name), ""});
  if (!isDeclaration) offerAll(vocabulary().code);
  const std::size_t from =
      start - lineUpTo(text, start - std::min(start, kNearby)).size() - std::min(start, kNearby);
  for (const Token& token : codeTokens(text.substr(from, 2 * kNearby))) {
    if (token.kind == Token::Kind::Word && token.text.data() != begun.data())
      offer({std::string(token.text), std::string(token.text), ""});
  }
  return found;
}

std::string helpAt(std::string_view text, std::size_t place) {
  const std::string_view line = lineUpTo(text, place);
  const auto helpOn = [](const std::vector<Completion>& list, std::string_view word) {
    const auto found = std::ranges::find(list, word, &Completion::word);
    return found == list.end() ? "" : fmt::format("{}: {}", found->form, found->help);
  };
  if (trim(line).starts_with("//@"))
    return helpOn(vocabulary().verbs, firstWordOf(trim(trim(line).substr(3))));
  int depth = 0;
  for (std::size_t at = line.size(); at-- > 0;) {
    depth += line[at] == ')' ? 1 : line[at] == '(' ? -1 : 0;
    if (depth >= 0) continue;
    depth = 0;
    std::string help =
        helpOn(vocabulary().code, line.substr(startOfWord(line, at), at - startOfWord(line, at)));
    if (!help.empty()) return help;
  }
  return "";
}

}  // namespace ks
