// A scene's controls: how each is declared, and its value. Values travel as text (on the command line,
// in presets, from the panel) and are checked against the declaration here, in one place.
#pragma once

#include <kernelscope/diagnostic.h>
#include <kernelscope/scene.h>

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ks {

enum class ParamType { Int, Float, Bool, Float2, Float3, Color, Choice, File, Points, Text, Gradient };

// In the order of ParamType.
const std::vector<std::string>& paramTypeNames();

// A bool is 0 or 1, a choice its index, and points are x, y pairs. Only a file, a text or a
// gradient has text; a gradient also has the number of its stops.
struct Value {
  std::vector<double> numbers;
  std::string text;

  double number() const { return numbers.at(0); }
  std::int64_t integer() const { return static_cast<std::int64_t>(number()); }
  // For `if=`: a nonzero number, a file that is named, a list that is not empty.
  bool isOn() const { return !text.empty() || numbers.size() > 1 || (numbers.size() == 1 && number() != 0); }
  bool operator==(const Value&) const = default;
};

struct Range {
  double low = 0;
  double high = 0;
};

struct ParamSpec {
  std::string name;
  Location location;
  ParamType type = ParamType::Float;
  Value initial;
  std::optional<Value> initialOnCpu;
  bool fits = false;           // a window may choose between those two
  std::optional<Value> least;  // and from `initialOnCpu` on down to this
  std::optional<Range> range;
  bool logarithmic = false;
  bool isMacro = false;
  bool isDouble = false;  // a Float that keeps all its digits
  std::vector<std::string> choices;
  std::vector<std::string> opens;  // file name endings that this parameter takes
  std::string help;
  // For the panel.
  std::string label;
  std::string group;
  bool isAdvanced = false;
  bool isButton = false;                        // a Bool that a click turns on for one frame
  std::map<std::string, std::string> swatches;  // a gradient for each choice

  const Value& defaultFor(bool cpu) const { return cpu && initialOnCpu ? *initialOnCpu : initial; }
  // For one that `fits`: `share` of the way from `initialOnCpu` to `initial`, or if it is negative to
  // `least`.
  Value valueBetween(double share) const;
  bool holdsText() const {
    return type == ParamType::File || type == ParamType::Text || type == ParamType::Gradient;
  }
  bool isWhole() const {
    return type == ParamType::Int || type == ParamType::Bool || type == ParamType::Choice;
  }

  // Refuses text of the wrong type or out of range, blaming `where`.
  Value parse(std::string_view text, const Location& where = {}) const;
  // Text that parses back to the same value, at the precision that kernels see.
  std::string format(const Value& value) const;
};

// "Mass spread", from mass_spread or MASS_SPREAD.
std::string labelFromName(std::string_view name);

// The value of every parameter.
using Parameters = std::map<std::string, Value, std::less<>>;

// Refuses a setting that no parameter matches.
Parameters resolveParameters(const std::vector<ParamSpec>& specs, const Settings& settings, bool cpu);

// Removes the settings that `specs` would refuse, and says why for each.
std::vector<Diagnostic> dropInvalidSettings(
    const std::vector<ParamSpec>& specs, Settings& settings,
    const std::function<Location(const std::string& name)>& locate = {});

}  // namespace ks
