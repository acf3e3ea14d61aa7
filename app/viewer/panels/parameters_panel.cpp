#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "viewer/panels/panels.h"
#include "viewer/panels/widgets.h"

namespace ks {
namespace {

constexpr const char* kControlId = "##value";

// A slider's value, without the noise that its pixel position adds.
double tidyNumber(double number, const ParamSpec& param) {
  const double rounded = parseNumber(fmt::format("{:.4g}", number)).value_or(number);
  return param.range ? std::clamp(rounded, param.range->low, param.range->high) : rounded;
}

bool editWholeNumber(const ParamSpec& param, Value& value) {
  std::int64_t number = value.integer();
  bool changed = false;
  if (param.range) {
    const auto low = static_cast<std::int64_t>(std::ceil(param.range->low));
    const auto high = static_cast<std::int64_t>(param.range->high);
    changed = ImGui::SliderScalar(
        kControlId, ImGuiDataType_S64, &number, &low, &high, nullptr,
        ImGuiSliderFlags_AlwaysClamp | (param.logarithmic ? ImGuiSliderFlags_Logarithmic : 0));
  } else {
    changed = ImGui::DragScalar(kControlId, ImGuiDataType_S64, &number, 0.2F);
  }
  const bool isTyped = ImGui::GetIO().WantTextInput;
  value.numbers = {param.logarithmic && !isTyped ? tidyNumber(number, param) : number};
  return changed;
}

bool editNumbers(const ParamSpec& param, Value& value) {
  const int count = static_cast<int>(value.numbers.size());
  // The shortest decimals that mean the same float, so that 0.01 does not show as 0.0099999998.
  for (double& number : value.numbers)
    number = parseNumber(fmt::format("{}", static_cast<float>(number))).value_or(number);
  const std::vector<double> before = value.numbers;
  const ImGuiSliderFlags flags = ImGuiSliderFlags_AlwaysClamp | ImGuiSliderFlags_NoRoundToFormat |
                                 (param.logarithmic ? ImGuiSliderFlags_Logarithmic : 0);
  // A logarithmic slider treats whatever its format cannot show as zero.
  const int decimals = param.logarithmic ? static_cast<int>(std::ceil(-std::log10(param.range->low))) + 1 : 0;
  const std::string format = fmt::format("%.{}g", std::max(decimals, 6));
  constexpr ImGuiDataType kType = ImGuiDataType_Double;
  double* numbers = value.numbers.data();
  bool changed = false;
  // No slider is fine enough for such a range, so dragging changes the number by a share of itself.
  constexpr double kWidestSlider = 1e12;
  if (!param.range)
    changed =
        ImGui::DragScalarN(kControlId, kType, numbers, count, 0.01F, nullptr, nullptr, format.c_str(), flags);
  else if (param.range->high > kWidestSlider)
    changed = ImGui::DragScalarN(kControlId, kType, numbers, count,
                                 static_cast<float>(numbers[0] == 0 ? 1e-3 : 0.01 * std::abs(numbers[0])),
                                 &param.range->low, &param.range->high, "%.6g",
                                 flags & ~ImGuiSliderFlags_Logarithmic);
  else if (count == 1)
    changed = ImGui::SliderScalar(kControlId, kType, numbers, &param.range->low, &param.range->high,
                                  format.c_str(), flags);
  else
    changed = ImGui::SliderScalarN(kControlId, kType, numbers, count, &param.range->low, &param.range->high,
                                   format.c_str(), flags);
  for (int i = 0; i < count; ++i) {
    if (value.numbers[i] != before[i] && !ImGui::GetIO().WantTextInput)
      value.numbers[i] = tidyNumber(value.numbers[i], param);
  }
  return changed;
}

bool editColor(Value& value) {
  std::array<float, 3> rgb{};
  std::ranges::copy(value.numbers, rgb.begin());
  const bool changed = ImGui::ColorEdit3(kControlId, rgb.data(),
                                         ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_PickerHueWheel);
  value.numbers.assign(rgb.begin(), rgb.end());
  return changed;
}

// Returns the new text of the parameter, if it was changed.
std::optional<std::string> editParameter(const ParamSpec& param, Value value) {
  bool changed = false;
  std::string text = param.format(value);
  if (!param.choices.empty()) {
    std::size_t chosen = std::ranges::find(param.choices, text) - param.choices.begin();
    return ui::combo(kControlId, chosen, param.choices) ? std::optional(param.choices[chosen]) : std::nullopt;
  }
  switch (param.type) {
    case ParamType::Bool: {
      bool on = value.isOn();
      changed = ImGui::Checkbox(kControlId, &on);
      value.numbers = {on ? 1.0 : 0.0};
      break;
    }
    case ParamType::Int:
      changed = editWholeNumber(param, value);
      break;
    case ParamType::Color:
      changed = editColor(value);
      break;
    case ParamType::Float:
    case ParamType::Float2:
    case ParamType::Float3:
      changed = editNumbers(param, value);
      break;
    default: {
      const char* hint = param.type == ParamType::Points ? "click the picture"
                         : param.type != ParamType::File ? ""
                         : param.opens.empty()           ? "type a path"
                                                         : "drop a file, or type a path";
      return ImGui::InputTextWithHint(kControlId, hint, &text, ImGuiInputTextFlags_EnterReturnsTrue)
                 ? std::optional(text)
                 : std::nullopt;
    }
  }
  return changed ? std::optional(param.format(value)) : std::nullopt;
}

void drawParameter(Playback& playback, const ParamSpec& param) {
  const float resetWidth = em(1.3F);
  const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
  const bool isSet = playback.controls().settings.contains(param.name);
  const std::string initial = param.format(playback.defaultOf(param));
  std::string help = param.help.empty() ? param.name : fmt::format("{}: {}", param.name, param.help);
  if (param.range) help += "\nCtrl+click to type a value.";

  ImGui::PushID(param.name.c_str());
  ui::label(param.name, help, isSet ? resetWidth + em(0.2F) : 0, isSet ? palette::kAccent : palette::kText);
  if (const auto text = editParameter(param, playback.valueOf(param))) playback.set(param.name, *text);
  ui::tooltip(help);
  if (isSet) {
    ImGui::SameLine(right - resetWidth);
    if (ImGui::Button("×", {resetWidth, 0})) playback.controls().settings.erase(param.name);
    ui::tooltip(initial.empty() ? "Reset" : "Reset to " + initial);
  }
  ImGui::PopID();
}

}  // namespace

void drawParameters(Playback& playback) {
  Controls& controls = playback.controls();
  const ScenePtr scene = controls.scene;
  if (scene->spec.params.empty() && scene->spec.view.kind == ViewKind::None) return;
  const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
  ui::section("Parameters");
  if (!controls.settings.empty()) {
    ImGui::SameLine(right - em(5));
    if (ImGui::Button("Reset all", {em(5), 0})) controls.settings.clear();
    ui::tooltip("The view stays where it is. Home resets that.");
  }
  for (const ParamSpec& param : scene->spec.params) drawParameter(playback, param);

  if (!playback.status.usage.inSetup.contains("seed") && !playback.status.usage.inFrames.contains("seed"))
    return;
  ui::label("seed", "Another seed gives other random numbers");
  const std::uint32_t step = 1;
  ImGui::InputScalar("##seed", ImGuiDataType_U32, &controls.seed, &step);
}

}  // namespace ks
