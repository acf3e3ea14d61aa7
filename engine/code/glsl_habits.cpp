#include "code/glsl_habits.h"

#include <algorithm>
#include <array>
#include <utility>

#include "code/tokenizer.h"

namespace ks {
namespace {

constexpr std::array<std::pair<std::string_view, std::string_view>, 16> kOtherNames{{
    {"mod", "GLSL's mod(x, y) is x - y * floor(x / y); fmod(x, y) differs where x is negative"},
    {"inversesqrt", "it is rsqrt in OpenCL C"},
    {"lerp", "it is mix in OpenCL C"},
    {"reflect", "write i - 2 * dot(n, i) * n"},
    {"mat2", "OpenCL C has no matrices; \"rotation.h\" has rotate_2d"},
    {"mat3", "OpenCL C has no matrices; \"rotation.h\" has rotate_about"},
    {"mat4", "OpenCL C has no matrices; a float16 holds one in columns"},
    {"iTime", "add the argument 'float time'"},
    {"iResolution", "add the argument 'int2 resolution'"},
    {"iMouse", "add the argument 'float2 mouse'"},
    {"iFrame", "add the argument 'uint frame'"},
    {"fragCoord", "the pixel is get_global_id(0), get_global_id(1)"},
    {"gl_FragCoord", "the pixel is get_global_id(0), get_global_id(1)"},
    {"fragColor", "write the colour to screen[y * resolution.x + x]"},
    {"inout", "pass a pointer instead"},
    {"uniform", "declare it with '//@ param', and take it as an argument of the kernel"},
}};

// The first name that the message quotes.
std::string_view subjectOf(std::string_view message) {
  const std::size_t open = message.find('\'');
  if (open == std::string_view::npos) return {};
  return message.substr(open + 1, message.find('\'', open + 1) - open - 1);
}

std::string hintForUnknownName(std::string_view name) {
  for (const auto& [prefix, type] :
       {std::pair<std::string_view, const char*>{"vec", "float"}, {"ivec", "int"}, {"uvec", "uint"}}) {
    if (name.starts_with(prefix) && name.size() == prefix.size() + 1 && name.back() >= '2' &&
        name.back() <= '4')
      return fmt::format("it is {0}{1} in OpenCL C, and a value is written ({0}{1})(...)", type, name.back());
  }
  const auto* const other =
      std::ranges::find(kOtherNames, name, [](const auto& entry) { return entry.first; });
  return other == kOtherNames.end() ? "" : std::string(other->second);
}

std::string hintFor(std::string_view message) {
  const auto says = [&](std::string_view part) { return message.find(part) != std::string_view::npos; };
  const std::string_view subject = subjectOf(message);
  if (says("undeclared identifier") || says("unknown type name") || says("implicit declaration"))
    return hintForUnknownName(subject);
  if (says("greater rank than") && says("'double'")) return "a number such as 4.0 is a double; write 4.0f";
  if (says("unexpected type name"))
    return fmt::format("a vector is written ({})(...), with its type in brackets", subject);
  if (!says("no matching function") && !says("is ambiguous")) return "";
  if (subject == "fract") return "GLSL's fract(x) is x - floor(x); OpenCL's takes a second argument";
  if (subject == "atan" && says("no matching")) return "for two arguments it is atan2(y, x)";
  return subject == "abs" ? "for floats it is fabs" : "";
}

// Whether a bracket after this token holds a value, and not the arguments of a call or the lanes after a
// type.
bool comesBeforeValue(const Token& token) {
  return token.text == "return" || (token.kind == Token::Kind::Symbol &&
                                    token.text.find_first_of("=+-*/?:,(") != std::string_view::npos);
}

bool namesMacro(const Token& token) {
  return token.text == "__attribute__" ||
         (token.kind == Token::Kind::Word &&
          std::ranges::none_of(token.text, [](char c) { return c >= 'a' && c <= 'z'; }));
}

// An opening bracket, and what has been seen in it so far.
struct Bracket {
  Token token;
  bool holdsValue = false;
  bool isOfMacro = false;
  bool hasComma = false;
  bool hasEffect = false;  // before the first comma, which is then meant
};

}  // namespace

std::string hintForGlslHabit(std::string_view message) {
  const std::string hint = hintFor(message);
  return hint.empty() ? "" : "; " + hint;
}

std::vector<Diagnostic> findCommaVectors(const SourceText& source) {
  constexpr std::size_t kMostWarnings = 10;
  std::vector<Diagnostic> warnings;
  std::vector<Bracket> open;
  Token last;
  for (const Token& token : codeTokens(source.text())) {
    if (token.kind == Token::Kind::LineEnd) continue;
    const Token before = std::exchange(last, token);
    if (token.text == "(" || token.text == "{") {
      // A macro, which is named in capitals, or an attribute may take a list in brackets.
      const bool isInMacro =
          !open.empty() && open.back().isOfMacro && (before.text == "(" || before.text == ",");
      open.push_back(
          {token, token.text == "(" && comesBeforeValue(before) && !isInMacro, namesMacro(before)});
    }
    if (open.empty()) continue;
    Bracket& inner = open.back();
    const bool steps = (token.text == "+" || token.text == "-") && before.text == token.text;
    if (!inner.hasComma && (steps || token.text == "=")) inner.hasEffect = true;
    if (token.text == ",") inner.hasComma = true;
    if (token.text != ")" && token.text != "}") continue;
    if (inner.holdsValue && inner.hasComma && !inner.hasEffect && warnings.size() < kMostWarnings) {
      const std::string_view upTo(source.text().data(), inner.token.text.data());
      warnings.push_back({source.origin(inner.token.line, static_cast<int>(upTo.size() - upTo.rfind('\n'))),
                          "these brackets give only their last value; for a vector, put its type in front, "
                          "as in (float3)(1, 0.5f, 0)",
                          Severity::Warning});
    }
    open.pop_back();
  }
  return warnings;
}

}  // namespace ks
