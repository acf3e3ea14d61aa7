#include "viewer/panels/parameter_controls.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"

namespace ks {
namespace {

constexpr const char* kControlId = "##value";

// A slider's value, without the noise that its pixel position adds.
double tidyNumber(double number, const ParamSpec& param) {
  const double rounded = parseNumber(fmt::format("{:.4g}", number)).value_or(number);
  return param.range ? std::clamp(rounded, param.range->low, param.range->high) : rounded;
}

// A slider is a bar that fills, since a handle would hide the digits.
template <typename Slider>
bool drawAsBar(const ParamSpec& param, double number, Slider slider) {
  const auto scaled = [&](double value) { return param.logarithmic ? std::log(value) : value; };
  const double span = scaled(param.range->high) - scaled(param.range->low);
  const auto share = static_cast<float>(span > 0 ? (scaled(number) - scaled(param.range->low)) / span : 1);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  ImGui::GetWindowDrawList()->AddRectFilled(
      corner,
      {corner.x + std::max(em(0.3F), share * ImGui::CalcItemWidth()), corner.y + ImGui::GetFrameHeight()},
      palette::faded(palette::kAccent, 64), ImGui::GetStyle().FrameRounding);
  ImGui::PushStyleColor(ImGuiCol_SliderGrab, 0);
  ImGui::PushStyleColor(ImGuiCol_SliderGrabActive, 0);
  const bool changed = slider();
  ImGui::PopStyleColor(2);
  return changed;
}

bool editWholeNumber(const ParamSpec& param, Value& value) {
  std::int64_t number = value.integer();
  bool changed = false;
  if (param.range) {
    const auto low = static_cast<std::int64_t>(std::ceil(param.range->low));
    const auto high = static_cast<std::int64_t>(param.range->high);
    changed = drawAsBar(param, value.number(), [&] {
      return ImGui::SliderScalar(
          kControlId, ImGuiDataType_S64, &number, &low, &high, nullptr,
          ImGuiSliderFlags_AlwaysClamp | (param.logarithmic ? ImGuiSliderFlags_Logarithmic : 0));
    });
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
    changed = drawAsBar(param, numbers[0], [&] {
      return ImGui::SliderScalar(kControlId, kType, numbers, &param.range->low, &param.range->high,
                                 format.c_str(), flags);
    });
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

// Each choice shows as its colours.
std::optional<std::string> editSwatches(const ParamSpec& param, const std::string& current) {
  const auto paint = [&](const std::string& choice, ImVec2 corner, float width) {
    const float words = em(4.6F);
    ImGui::GetWindowDrawList()->AddText(corner, palette::kText, ui::elided(choice, words).c_str());
    if (param.swatches.contains(choice))
      drawGradient(parseGradient(param.swatches.at(choice)),
                   {{corner.x + words, corner.y}, {std::max(1.0F, width - words), em(1)}}, false);
  };
  const ImVec2 padding = ImGui::GetStyle().FramePadding;
  const ImVec2 corner{ImGui::GetCursorScreenPos().x + padding.x, ImGui::GetCursorScreenPos().y + padding.y};
  const float width = ImGui::CalcItemWidth() - ImGui::GetFrameHeight() - 2 * padding.x;
  std::optional<std::string> chosen;
  if (ImGui::BeginCombo(kControlId, "")) {
    for (const std::string& choice : param.choices) {
      const ImVec2 row = ImGui::GetCursorScreenPos();
      if (ImGui::Selectable(("##" + choice).c_str(), choice == current)) chosen = choice;
      ui::name(choice);
      paint(choice, row, ImGui::GetContentRegionAvail().x);
    }
    ImGui::EndCombo();
  }
  paint(current, corner, width);
  return chosen;
}

}  // namespace

std::optional<std::string> editParameter(const ParamSpec& param, Value value) {
  bool changed = false;
  std::string text = param.format(value);
  if (!param.swatches.empty()) return editSwatches(param, text);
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
      const char* hint = param.type == ParamType::Points ? "click the picture" : "";
      return ImGui::InputTextWithHint(kControlId, hint, &text, ImGuiInputTextFlags_EnterReturnsTrue)
                 ? std::optional(text)
                 : std::nullopt;
    }
  }
  return changed ? std::optional(param.format(value)) : std::nullopt;
}

}  // namespace ks
