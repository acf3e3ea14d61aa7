#include "scene/suggestions.h"

#include <algorithm>
#include <set>

#include "base/text.h"
#include "code/compiled_tokens.h"
#include "code/kernel_outline.h"
#include "code/type_outline.h"
#include "scene/builtins.h"

namespace ks {
namespace {

constexpr std::string_view kOffer = "Put these lines in the file, and mend their sizes and values:\n";

struct PlainArgument {
  std::string name;
  std::string type;
  bool isPointer = false;
  bool isLocal = false;
};

PlainArgument describePlainly(const OutlinedArgument& outlined) {
  static const std::set<std::string_view> kQualifiers{
      "global",    "local",      "constant",   "private", "const",  "restrict", "volatile",
      "read_only", "write_only", "read_write", "struct",  "signed", "unsigned", "*"};
  PlainArgument argument{outlined.name};
  std::set<std::string_view> qualifiers;
  for (std::string_view word : outlined.words) {
    while (word.starts_with('_')) word.remove_prefix(1);
    if (word == "restrict__") continue;
    if (kQualifiers.contains(word))
      qualifiers.insert(word);
    else if (argument.type.empty() || word != "int")
      argument.type = word;
  }
  if (argument.type.empty()) argument.type = "int";
  if (qualifiers.contains("unsigned")) argument.type.insert(0, "u");
  argument.isPointer = qualifiers.contains("*");
  argument.isLocal = qualifiers.contains("local");
  return argument;
}

// The most dimensions that any work-item asks about, from the head of a kernel to the next.
std::size_t dimensionsAsked(const std::vector<Token>& tokens, const OutlinedKernel& kernel) {
  std::size_t most = 1;
  auto token = std::ranges::find(tokens, kernel.line, &Token::line);
  for (token = std::ranges::find(token, tokens.end(), "{", &Token::text); tokens.end() - token > 2; ++token) {
    if (token->text == "kernel" || token->text == "__kernel") break;
    if (token->text.starts_with("get_") && token->text.ends_with("_id"))
      most = std::max<std::size_t>(
          most, 1 + std::clamp<std::int64_t>(parseInteger(token[2].text).value_or(0), 0, 2));
  }
  return most;
}

bool soundsLikeSize(const std::string& name) {
  const std::string lower = lowercase(name);
  for (const char* part : {"count", "size", "len", "num", "width", "height", "depth", "rows", "cols", "dim",
                           "order", "no_of", "nel", "bins"}) {
    if (lower.find(part) != std::string::npos) return true;
  }
  return name.ends_with('W') || name.ends_with('H') || lower.starts_with("ld") || lower == "m" ||
         lower == "k" || lower == "p" || lower == "w" || lower == "h" ||
         (lower[0] == 'n' && lower.size() <= 2);
}

class Suggester {
 public:
  explicit Suggester(const std::string& code)
      : kernels_(outlineKernels(code)), tokens_(compiledTokens(code)), types_(outlineTypes(code)) {
    for (const OutlinedKernel& kernel : kernels_) {
      dimensions_ = std::max(dimensions_, dimensionsAsked(tokens_, kernel));
      for (const OutlinedArgument& argument : kernel.arguments) {
        argumentNames_.insert(argument.name);
        const std::string type = describePlainly(argument).type;
        if (type == "image2d_t" || type == "image3d_t")
          dimensions_ = std::max<std::size_t>(dimensions_, type[5] - '0');
      }
    }
    // As in a[i * n + j], where one work-item takes a row.
    for (std::size_t i = 1; i + 1 < tokens_.size(); ++i) {
      const std::string name(tokens_[i].text);
      const bool multiplies =
          tokens_[i + 1].text == "*" || (tokens_[i - 1].text == "*" && tokens_[i + 1].text == "+");
      if (multiplies && argumentNames_.contains(name) && soundsLikeSize(name))
        dimensions_ = std::max<std::size_t>(dimensions_, 2);
    }
    knowsGroups_ = namesAny(code, {"get_group_id", "get_local_id", "barrier"}) &&
                   !namesAny(code, {"reqd_work_group_size"});
    size_ = unusedName("n");
  }

  std::string lines() {
    for (const OutlinedKernel& kernel : kernels_) addPass(kernel);
    if (declarations_.empty() && kernels_.size() < 2) return "";
    const std::string size =
        fmt::format("//@ param int {} = {} range=1..{}\n", size_, dimensions_ == 1 ? 1024 : 64,
                    dimensions_ == 1   ? 1 << 24
                    : dimensions_ == 2 ? 4096
                                       : 256);
    return (usesSize_ ? size : "") + declarations_ + passes_;
  }

 private:
  void addPass(const OutlinedKernel& kernel) {
    const std::size_t dimensions = dimensionsAsked(tokens_, kernel);
    const char* group = dimensions == 1 ? "64" : dimensions == 2 ? "8,8" : "4,4,4";
    std::vector<std::string> bindings;
    bool hasLocal = false;
    bool drawsPicture = false;
    for (const OutlinedArgument& outlined : kernel.arguments) {
      const PlainArgument argument = describePlainly(outlined);
      hasLocal |= argument.isLocal;
      drawsPicture |= argument.name == kScreen;
      const std::string value = argument.isLocal ? "64" : supply(argument);
      if (value != argument.name) bindings.push_back(fmt::format("{}={}", argument.name, value));
    }
    passes_ += "//@ run " + kernel.name;
    if (!bindings.empty()) passes_ += fmt::format("({})", join(bindings, ", "));
    passes_ += " over=" + (drawsPicture ? "width,height" : extents(dimensions, ","));
    passes_ += hasLocal || knowsGroups_ ? fmt::format(" group={}\n", group) : "\n";
  }

  // Declares what it needs, and returns what to bind it to.
  std::string supply(const PlainArgument& argument) {
    const std::string& type = argument.type;
    const BuiltinSpec* builtin = findNamed(kBuiltins, argument.name);
    if (argument.name == kScreen || (builtin && builtin->type == type && !argument.isPointer))
      return argument.name;
    if (type == "sampler_t")
      return declare(argument.name, "sampler", " filter=nearest address=clamp_to_edge");
    if (type == "image2d_t" || type == "image3d_t")
      return declare(argument.name, "buffer image", fmt::format("[{}]", extents(type[5] - '0', ", ")));
    if (argument.isPointer)
      return declare(argument.name, "buffer " + storedAs(type),
                     fmt::format("[{}]", extents(dimensions_, ", ")));

    const std::string plain = withoutTypedefs(types_, {.type = type}).type;
    const auto numbers = ElementType::parse(storedAs(plain));
    if (!numbers && types_.contains(spellingOf(types_, plain)))
      return declare(argument.name, "buffer " + type, "[1]");
    if (numbers && numbers->lanes > 1) {
      const std::vector<std::string> lanes(plain.ends_with('3') ? 3 : numbers->lanes,
                                           numbers->isFloating() ? "1" : extents(1, ""));
      return fmt::format("({})", join(lanes, ","));
    }
    if (numbers && numbers->isFloating())
      return declare(argument.name, plain == "double" ? "param double" : "param float", " = 1");
    return soundsLikeSize(argument.name) ? extents(1, "") : declare(argument.name, "param int", " = 1");
  }

  static std::string storedAs(std::string type) {
    if (type == "void" || type == "bool") return "uchar";
    if (type.starts_with("atomic_")) type.erase(0, 7);
    if (type.ends_with('3') && ElementType::parse(type.substr(0, type.size() - 1))) type.back() = '4';
    return type;
  }

  // Kernels that take the same thing by the same name share it.
  std::string declare(const std::string& wanted, const std::string& verb, const std::string& rest) {
    const auto [known, isNew] = declared_.try_emplace({wanted, verb}, wanted);
    if (!isNew) return known->second;
    if (isReserved(wanted) || taken_.contains(wanted)) known->second = unusedName(wanted);
    taken_.insert(known->second);
    declarations_ += fmt::format("//@ {} {}{}\n", verb, known->second, rest);
    return known->second;
  }

  static bool isReserved(const std::string& name) {
    return findNamed(kBuiltins, name) || name == "width" || name == "height" ||
           Condition{name}.isAboutDevice();
  }

  std::string unusedName(const std::string& wanted) {
    std::string name = wanted;
    for (int number = 2;
         isReserved(name) || taken_.contains(name) || (name != wanted && argumentNames_.contains(name));
         ++number)
      name = wanted + std::to_string(number);
    taken_.insert(name);
    return name;
  }

  std::string extents(std::size_t count, std::string_view separator) {
    usesSize_ = true;
    return join(std::vector(count, size_), separator);
  }

  std::vector<OutlinedKernel> kernels_;
  std::vector<Token> tokens_;
  TypeOutline types_;
  std::size_t dimensions_ = 1;
  std::set<std::string> argumentNames_;
  std::set<std::string> taken_;
  std::map<std::pair<std::string, std::string>, std::string> declared_;
  std::string size_;
  bool usesSize_ = false;
  bool knowsGroups_ = false;
  std::string declarations_;
  std::string passes_;
};

}  // namespace

std::string suggestDeclarations(const std::string& code) {
  return Suggester(code).lines();
}

std::string offerOfDeclarations(const std::string& code) {
  const std::string lines = suggestDeclarations(code);
  return lines.empty() ? "" : fmt::format(". {}{}", kOffer, trim(lines));
}

std::string offerOfDeclarations(const Scene& scene) {
  return scene.spec.declaresNothing() ? offerOfDeclarations(scene.source.text()) : "";
}

std::string declarationsOfferedIn(const std::string& message) {
  const std::size_t start = message.find(kOffer);
  return start == std::string::npos ? "" : message.substr(start + kOffer.size()) + "\n";
}

}  // namespace ks
