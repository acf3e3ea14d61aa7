#include "scene/parameters.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

#include "base/text.h"
#include "scene/gradient.h"

namespace ks {
namespace {

class ValueReader {
 public:
  ValueReader(const ParamSpec& spec, std::string_view text, const Location& where)
      : spec_(spec), text_(trim(text)), where_(where) {}

  std::vector<double> read() const {
    switch (spec_.type) {
      case ParamType::Int:
        return {whole()};
      case ParamType::Float:
        return numbers(text_, 1, "a number");
      case ParamType::Bool:
        return {truth()};
      case ParamType::Float2:
        return numbers(text_, 2, "two numbers, as in 0.5,1");
      case ParamType::Float3:
        return numbers(text_, 3, "three numbers, as in 0.5,1,0");
      case ParamType::Color:
        return color();
      case ParamType::Choice:
        return {choice()};
      default:
        return points();
    }
  }

 private:
  double whole() const {
    const auto number = parseInteger(text_);
    if (!number) fail("a whole number");
    if (!spec_.choices.empty() && std::ranges::count(spec_.choices, std::to_string(*number)) == 0) {
      fail("one of " + join(spec_.choices, ", "));
    }
    using Limits = std::numeric_limits<std::int32_t>;
    return within(static_cast<double>(*number), spec_.range.value_or(Range{Limits::min(), Limits::max()}));
  }

  double truth() const {
    const std::string word = lowercase(text_);
    if (word == "true" || word == "on" || word == "yes" || word == "1") return 1;
    if (word == "false" || word == "off" || word == "no" || word == "0") return 0;
    fail("true or false");
  }

  double choice() const {
    for (std::size_t i = 0; i < spec_.choices.size(); ++i) {
      if (lowercase(spec_.choices[i]) == lowercase(text_)) return static_cast<double>(i);
    }
    fail("one of " + join(spec_.choices, ", "), suggestNearest(text_, spec_.choices));
  }

  std::vector<double> color() const {
    constexpr std::string_view kWanted = "a colour, as in #ff8000 or 1,0.5,0";
    if (!text_.starts_with('#')) return numbers(text_, 3, kWanted);
    unsigned rgb = 0;
    const char* end = text_.data() + text_.size();
    if (text_.size() != 7 || std::from_chars(text_.data() + 1, end, rgb, 16).ptr != end) fail(kWanted);
    const auto channel = [&](int shift) { return static_cast<float>((rgb >> shift & 255) / 255.0); };
    return {channel(16), channel(8), channel(0)};
  }

  std::vector<double> points() const {
    std::vector<double> all;
    for (const std::string_view point : split(text_, ';')) {
      if (trim(point).empty()) continue;
      for (const double coordinate : numbers(point, 2, "points, as in 10,20;30,40"))
        all.push_back(coordinate);
    }
    return all;
  }

  std::vector<double> numbers(std::string_view list, std::size_t count, std::string_view wanted) const {
    const auto parts = split(list, ',');
    if (parts.size() != count) {
      fail(wanted, count == 1 && parts.size() == 2 ? "; write decimals with a point, not a comma" : "");
    }
    const double largest =
        spec_.isDouble ? std::numeric_limits<double>::max() : std::numeric_limits<float>::max();
    std::vector<double> found;
    for (const std::string_view part : parts) {
      const auto number = parseNumber(part);
      if (!number) fail(wanted);
      const double exact = within(*number, spec_.range.value_or(Range{-largest, largest}));
      found.push_back(spec_.isDouble ? exact : static_cast<float>(exact));
    }
    return found;
  }

  double within(double number, Range range) const {
    if (number < range.low || number > range.high) fail(fmt::format("from {} to {}", range.low, range.high));
    return number;
  }

  [[noreturn]] void fail(std::string_view wanted, std::string_view advice = "") const {
    reject(where_, "'{}' must be {}, not '{}'{}", spec_.name, wanted, excerpt(text_), advice);
  }

  const ParamSpec& spec_;
  std::string_view text_;
  const Location& where_;
};

const ParamSpec& requireParam(const std::vector<ParamSpec>& specs, const std::string& name) {
  const ParamSpec* spec = findNamed(specs, name);
  if (!spec)
    reject({}, "the scene has no parameter '{}'{}", excerpt(name), suggestOrList(name, namesOf(specs)));
  return *spec;
}

}  // namespace

const std::vector<std::string>& paramTypeNames() {
  static const std::vector<std::string> names{"int",    "float", "bool",   "float2", "float3",  "color",
                                              "choice", "file",  "points", "text",   "gradient"};
  return names;
}

Value ParamSpec::parse(std::string_view text, const Location& where) const {
  if (type == ParamType::Gradient)
    return {{static_cast<double>(parseGradient(text, where).size())}, std::string(trim(text))};
  if (holdsText()) return {.text = std::string(text)};
  return {.numbers = ValueReader(*this, text, where).read()};
}

std::string ParamSpec::format(const Value& value) const {
  if (holdsText()) return value.text;
  if (type == ParamType::Int) return std::to_string(value.integer());
  if (type == ParamType::Bool) return value.isOn() ? "true" : "false";
  if (type == ParamType::Choice) return choices.at(value.integer());
  if (isDouble) return fmt::format("{}", value.number());
  std::string text;
  for (std::size_t i = 0; i < value.numbers.size(); ++i) {
    if (i > 0) text += type == ParamType::Points && i % 2 == 0 ? ';' : ',';
    text += fmt::format("{}", static_cast<float>(value.numbers[i]));
  }
  return text;
}

Value ParamSpec::valueBetween(double share) const {
  const Value& from = initialOnCpu.value();
  const Value& to = share >= 0 ? initial : least ? *least : from;
  share = std::abs(share);
  // Each value of a macro would be compiled anew.
  const bool hasMiddle = !isMacro && (type == ParamType::Int || type == ParamType::Float);
  if (!hasMiddle || share == 0 || share == 1) return share <= 0.5 ? from : to;

  const double a = from.number();
  const double b = to.number();
  double number = a > 0 && b > 0 ? a * std::pow(b / a, share) : std::lerp(a, b, share);
  if (!choices.empty()) {
    const auto distance = [&](const std::string& choice) {
      return std::abs(parse(choice).number() - number);
    };
    return parse(std::ranges::min(choices, {}, distance));
  }
  // Three significant bits make a count that divides into whole work-groups.
  if (number > 0) {
    const double unit = std::max(isWhole() ? 1.0 : 0.0, std::exp2(std::floor(std::log2(number)) - 2));
    number = std::round(number / unit) * unit;
  }
  return {.numbers = {std::clamp(isWhole() ? std::round(number) : number, std::min(a, b), std::max(a, b))}};
}

std::string labelFromName(std::string_view name) {
  std::string label = lowercase(name);
  std::ranges::replace(label, '_', ' ');
  if (!label.empty() && label[0] >= 'a' && label[0] <= 'z') label[0] -= 'a' - 'A';
  return label;
}

Parameters resolveParameters(const std::vector<ParamSpec>& specs, const Settings& settings, bool cpu) {
  Parameters parameters;
  for (const ParamSpec& spec : specs) parameters[spec.name] = spec.defaultFor(cpu);
  for (const auto& [name, text] : settings) parameters[name] = requireParam(specs, name).parse(text);
  return parameters;
}

std::vector<Diagnostic> dropInvalidSettings(const std::vector<ParamSpec>& specs, Settings& settings,
                                            const std::function<Location(const std::string& name)>& locate) {
  std::vector<Diagnostic> warnings;
  std::erase_if(settings, [&](const auto& setting) {
    try {
      requireParam(specs, setting.first).parse(setting.second);
      return false;
    } catch (const InputError& error) {
      warnings.push_back({locate ? locate(setting.first) : Location{},
                          "ignoring a setting: " + error.diagnostics().front().message, Severity::Warning});
      return true;
    }
  });
  return warnings;
}

}  // namespace ks
