#include "scene/argument_parser.h"

#include <algorithm>

#include "base/text.h"

namespace ks {
namespace {

bool namesArgumentOrPart(std::string_view name) {
  const auto belongs = [](char c) { return isNameCharacter(c) || c == '.' || c == '[' || c == ']'; };
  return isIdentifier(name.substr(0, name.find_first_of(".["))) && std::ranges::all_of(name, belongs);
}

// "(a, b)" is one, and "(min(a, b) + 1) * (c + d)" is not.
bool isListOfLanes(std::string_view text) {
  int depth = 0;
  bool hasComma = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    depth += text[i] == '(' ? 1 : text[i] == ')' ? -1 : 0;
    hasComma |= depth == 1 && text[i] == ',';
    if (depth == 0) return hasComma && i + 1 == text.size();
  }
  return false;
}

PassArgument boundTo(const std::string& name, const Location& where, const Word& value) {
  PassArgument argument{.name = name, .location = where};
  const std::string_view text = trim(value.text);
  const auto digits = text.substr(text.starts_with('-') ? 1 : 0);
  if (const auto whole = parseNumber(digits);
      whole >= 0x1p53 && digits.find_first_not_of("0123456789") == std::string_view::npos &&
      fmt::format("{:.0f}", *whole) != digits)
    reject(value.location,
           "{} would be rounded, as it is past 2^53; put it in a buffer, or in a '//@ define'",
           excerpt(text));
  if (isIdentifier(text) && text != "width" && text != "height")
    argument.alias = text;
  else if (const auto number = parseNumber(text))
    argument.constant = number;
  else
    argument.expression = Expression(text, value.location);
  return argument;
}

}  // namespace

std::vector<PassArgument> readPassArguments(const std::vector<Word>& words) {
  std::vector<PassArgument> arguments;
  const auto add = [&](PassArgument argument) {
    if (findNamed(arguments, argument.name)) reject(argument.location, "'{}=' is given twice", argument.name);
    arguments.push_back(std::move(argument));
  };
  for (const Word& word : words) {
    const std::size_t equals = word.text.find('=');
    const std::string name(trim(std::string_view(word.text).substr(0, equals)));
    if (equals == std::string::npos || !namesArgumentOrPart(name))
      reject(word.location, "an argument is NAME=VALUE, not '{}'", excerpt(word.text));
    const Word value = word.part(std::min(word.text.find_first_not_of(" \t", equals + 1), word.text.size()));
    if (!isListOfLanes(value.text)) {
      add(boundTo(name, word.location, value));
      continue;
    }
    int lane = 0;
    for (const Word& part : value.part(1, value.text.size() - 2).list())
      add(boundTo(fmt::format("{}[{}]", name, lane++), word.location, part));
  }
  return arguments;
}

SamplerSpec readSampler(const Word& name, Declaration& line) {
  using Address = SamplerSpec::Address;
  SamplerSpec sampler{name.text, name.location};
  if (const auto filter = line.option("filter"))
    sampler.isLinear = chooseWord(*filter, "filter", {"nearest", "linear"}) == 1;
  if (const auto address = line.option("address")) {
    sampler.address = static_cast<Address>(chooseWord(
        *address, "addressing mode", {"clamp_to_edge", "clamp", "repeat", "mirrored_repeat", "none"}));
  }
  sampler.isNormalized = line.flag("normalized");
  line.finish();
  if (!sampler.isNormalized &&
      (sampler.address == Address::Repeat || sampler.address == Address::MirroredRepeat))
    reject(name.location, "OpenCL repeats an image only in coordinates from 0 to 1; add 'normalized'");
  return sampler;
}

ElementType readImageFormat(Declaration& line) {
  const auto format = line.option("format");
  std::optional<ElementType> pixel = ElementType::parse(format ? lowercase(format->text) : "float4");
  if (!pixel || pixel->image || pixel->lanes > 4 || pixel->scalarBytes() > 4)
    reject(format->location, "'format=' takes 1, 2 or 4 lanes of up to 32 bits, as in uchar4, not '{}'",
           excerpt(format->text));
  pixel->image = true;
  return *pixel;
}

}  // namespace ks
